#define CONSTANTS 0, 255
#include "../../fold-drivers/inputs.h"

float to_unit(uint8_t level);

static void trial(void)
{
    to_unit(I());
}
