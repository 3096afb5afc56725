#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

void reverse(int *values, int count);

static void trial(void)
{
    reverse(ints(), R(0, 20));
}
