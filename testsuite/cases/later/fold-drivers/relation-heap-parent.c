#define CONSTANTS 0, 1, 2
#include "../../fold-drivers/inputs.h"

size_t parent_of(size_t node, size_t size);

static void trial(void)
{
    parent_of(I(), I());
}
