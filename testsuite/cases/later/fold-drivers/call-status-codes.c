#define CONSTANTS 0, 4
#include "../../fold-drivers/inputs.h"

int handle(int value);

static void trial(void)
{
    handle(I());
}
