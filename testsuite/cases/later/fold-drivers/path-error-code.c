#define CONSTANTS 0, 4096
#include "../../fold-drivers/inputs.h"

int open_block(unsigned size, unsigned *calls);

static void trial(void)
{
    open_block(I(), (unsigned *)ints());
}
