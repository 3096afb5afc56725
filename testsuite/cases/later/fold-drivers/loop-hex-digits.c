#define CONSTANTS 0, 16
#include "../../fold-drivers/inputs.h"

int hex_width(uint64_t value);

static void trial(void)
{
    hex_width(I());
}
