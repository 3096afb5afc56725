#define CONSTANTS 0, 4
#include "../../fold-drivers/inputs.h"

double deviation(double variance);

static void trial(void)
{
    deviation(D());
}
