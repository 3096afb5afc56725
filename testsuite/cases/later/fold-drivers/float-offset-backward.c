#define CONSTANTS 0, 5, 10
#include "../../fold-drivers/inputs.h"

double below_offset(double x);

static void trial(void)
{
    below_offset(D());
}
