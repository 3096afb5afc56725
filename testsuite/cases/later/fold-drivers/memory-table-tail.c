#define CONSTANTS 0, 4, 8
#include "../../fold-drivers/inputs.h"

unsigned class_size(int class);

static void trial(void)
{
    class_size(I());
}
