#define CONSTANTS 0, 5
#include "../../fold-drivers/inputs.h"

int format_width(unsigned format);

static void trial(void)
{
    format_width(I());
}
