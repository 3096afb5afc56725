#define CONSTANTS 0, 2, 1000
#include "../../fold-drivers/inputs.h"

int scaled(int mode, int *out);

static void trial(void)
{
    scaled(I(), ints());
}
