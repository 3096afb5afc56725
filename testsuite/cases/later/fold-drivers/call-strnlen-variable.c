#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

size_t name_length(const char *name, size_t limit);

static void trial(void)
{
    name_length((char *)bytes(), R(0, 9));
}
