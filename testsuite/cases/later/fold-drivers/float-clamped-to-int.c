#define CONSTANTS 0, 100
#include "../../fold-drivers/inputs.h"

int quantise(double value);

static void trial(void)
{
    quantise(D());
}
