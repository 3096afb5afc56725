/* A number clamped to -100..100 truncates to an int in that range. */
#include <math.h>

void dead(void);
void live(void);

int quantise(double value)
{
    if (isnan(value))
        return 0;
    if (value < -100.0)
        value = -100.0;
    if (value > 100.0)
        value = 100.0;
    int step = (int)value;
    if (step < -100 || step > 100)
        dead();
    if (step == 100)
        live();
    return step;
}
