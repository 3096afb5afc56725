#define CONSTANTS 0, 1
#include "../../fold-drivers/inputs.h"

double peak_of(const double *samples, int count);

static void trial(void)
{
    double s[3] = { D(), D(), D() };
    peak_of(s, R(0, 3));
}
