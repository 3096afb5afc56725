#define CONSTANTS 0, 3
#include "../../fold-drivers/inputs.h"

double window(int16_t phase);

static void trial(void)
{
    window(I());
}
