#define CONSTANTS 0, 12
#include "../../fold-drivers/inputs.h"

int final_level(const uint8_t *events, size_t count);

static void trial(void)
{
    final_level(bytes(), R(0, 40));
}
