#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

size_t first_zero(const int *values, size_t count);

static void trial(void)
{
    first_zero(ints(), R(0, 12));
}
