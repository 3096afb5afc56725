#define CONSTANTS 0, 63
#include "../../fold-drivers/inputs.h"

int overwrite(int *first, int *second, unsigned value);

static void trial(void)
{
    int *p = ints();
    overwrite(p + R(0, 1), p + R(0, 1), I());
}
