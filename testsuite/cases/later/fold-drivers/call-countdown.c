#define CONSTANTS 0, 9
#include "../../fold-drivers/inputs.h"

unsigned expand(const uint8_t *seeds, unsigned level);

static void trial(void)
{
    expand(bytes(), I());
}
