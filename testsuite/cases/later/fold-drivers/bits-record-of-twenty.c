#define CONSTANTS 0, 4
#include "../../fold-drivers/inputs.h"

unsigned record_start(uint16_t record);

static void trial(void)
{
    record_start(I());
}
