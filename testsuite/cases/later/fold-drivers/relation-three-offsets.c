#define CONSTANTS 0, 3, 5
#include "../../fold-drivers/inputs.h"

int spaced(int i, int j, int n);

static void trial(void)
{
    spaced(R(-9, 9), R(-9, 12), R(-9, 15));
}
