#define CONSTANTS 0, 15
#include "../../fold-drivers/inputs.h"

int hex_digit(unsigned value);

static void trial(void)
{
    hex_digit(I());
}
