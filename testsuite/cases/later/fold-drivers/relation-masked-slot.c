#define CONSTANTS 0, 1, 16
#include "../../fold-drivers/inputs.h"

unsigned probe_slot(unsigned hash, unsigned size);

static void trial(void)
{
    probe_slot(I(), I());
}
