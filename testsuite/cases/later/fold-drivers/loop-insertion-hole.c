#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

void insertion_sort(int *values, size_t count);

static void trial(void)
{
    insertion_sort(ints(), R(0, 8));
}
