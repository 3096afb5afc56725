#define CONSTANTS 0, 11, 12
#include "../../fold-drivers/inputs.h"

unsigned spare(unsigned length);

static void trial(void)
{
    spare(I());
}
