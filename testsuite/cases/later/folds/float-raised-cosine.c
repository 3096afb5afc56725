/* One plus a cosine is never negative. */
#include <math.h>
#include <stdint.h>

void dead(void);
void live(void);

double window(int16_t phase)
{
    double weight = 1.0 + cos(phase * 0.01);
    if (weight < 0.0)
        dead();
    if (weight == 2.0)
        live();
    return weight;
}
