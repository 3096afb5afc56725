#define CONSTANTS 0, 3, 20
#include "../../fold-drivers/inputs.h"

int retry_limit(int *limit, int *other, int reset);

static void trial(void)
{
    int *p = ints();
    retry_limit(p, p + R(0, 1), I());
}
