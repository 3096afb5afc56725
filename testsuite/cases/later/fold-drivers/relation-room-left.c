#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

size_t reserve(size_t capacity, size_t used, size_t wanted);

static void trial(void)
{
    reserve(I(), I(), I());
}
