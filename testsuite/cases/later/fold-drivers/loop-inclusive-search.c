#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

int find_sorted(const int *keys, int count, int key);

static void trial(void)
{
    find_sorted(ints(), R(0, 30), I());
}
