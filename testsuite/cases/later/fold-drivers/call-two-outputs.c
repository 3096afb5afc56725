#define CONSTANTS 0, 59, 60
#include "../../fold-drivers/inputs.h"

int clock_sum(unsigned total);

static void trial(void)
{
    clock_sum(I());
}
