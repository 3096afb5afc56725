#define CONSTANTS 0, 10
#include "../../fold-drivers/inputs.h"

size_t line_length(const uint8_t *text, size_t size);

static void trial(void)
{
    line_length(bytes(), R(0, 6));
}
