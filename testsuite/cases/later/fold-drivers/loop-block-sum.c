#define CONSTANTS 0, 15, 255
#include "../../fold-drivers/inputs.h"

int nibble_sum(const uint8_t *block);

static void trial(void)
{
    nibble_sum(bytes());
}
