#define CONSTANTS 0, 92
#include "../../fold-drivers/inputs.h"

int escape(const uint8_t *text, int length, uint8_t *out);

static void trial(void)
{
    escape(bytes(), R(0, 9), (uint8_t *)ints());
}
