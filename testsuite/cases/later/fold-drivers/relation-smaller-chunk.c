#define CONSTANTS 0, 512
#include "../../fold-drivers/inputs.h"

size_t take_chunk(size_t remaining, size_t space);

static void trial(void)
{
    take_chunk(I(), I());
}
