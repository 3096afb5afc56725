#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

size_t slot_of(int index, int count);

static void trial(void)
{
    slot_of(I(), I());
}
