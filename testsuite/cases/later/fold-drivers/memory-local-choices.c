#define CONSTANTS 0, 9
#include "../../fold-drivers/inputs.h"

int pick_weight(unsigned which, unsigned extra);

static void trial(void)
{
    pick_weight(I(), I());
}
