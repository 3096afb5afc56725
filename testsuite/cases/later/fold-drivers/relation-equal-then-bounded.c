#define CONSTANTS 0, 99
#include "../../fold-drivers/inputs.h"

int same_small(int sent, int echoed, int *log);

static void trial(void)
{
    same_small(I(), I(), ints());
}
