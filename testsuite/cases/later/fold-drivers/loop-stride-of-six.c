#define CONSTANTS 0, 98
#include "../../fold-drivers/inputs.h"

unsigned every_sixth(const int *values);

static void trial(void)
{
    every_sixth(ints());
}
