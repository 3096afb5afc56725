#define CONSTANTS 0, 100
#include "../../fold-drivers/inputs.h"

void set_volume(unsigned channel, unsigned volume);
unsigned volume_of(unsigned channel);

static void trial(void)
{
    set_volume(I(), I());
    volume_of(I());
}
