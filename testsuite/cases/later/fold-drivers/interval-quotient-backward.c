#define CONSTANTS 0, 599, 600
#include "../../fold-drivers/inputs.h"

unsigned status_class(unsigned status);

static void trial(void)
{
    status_class(I());
}
