#define CONSTANTS 0, 4
#include "../../fold-drivers/inputs.h"

long skip_tag(const uint8_t *cursor, const uint8_t *end);

static void trial(void)
{
    const uint8_t *p = bytes();
    skip_tag(p + R(0, 9), p + R(0, 12));
}
