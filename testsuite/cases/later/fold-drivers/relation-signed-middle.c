#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

int middle_of(int low, int high);

static void trial(void)
{
    middle_of(R(-3, 40), R(-3, 40));
}
