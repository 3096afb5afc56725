#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

size_t copy_length(size_t wanted, size_t room);

static void trial(void)
{
    copy_length(I(), I());
}
