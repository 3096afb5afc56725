#define CONSTANTS 0, 10
#include "../../fold-drivers/inputs.h"

size_t count_byte(const uint8_t *text, size_t length, uint8_t wanted);

static void trial(void)
{
    count_byte(bytes(), R(0, 9), I());
}
