#define CONSTANTS 0, 32
#include "../../fold-drivers/inputs.h"

int set_bits(uint32_t word);

static void trial(void)
{
    set_bits(I());
}
