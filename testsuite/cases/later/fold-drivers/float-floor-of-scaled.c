#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

double octant(double turn);

static void trial(void)
{
    octant(D());
}
