#define CONSTANTS 0, 9
#include "../../fold-drivers/inputs.h"

unsigned leading(uint64_t value);

static void trial(void)
{
    leading(I());
}
