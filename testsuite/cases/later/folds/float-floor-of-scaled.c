/* The floor of 8 times a number in 0..1, 1 excluded, is at most 7. */
#include <math.h>

void dead(void);
void live(void);

double octant(double turn)
{
    if (!(turn >= 0.0 && turn < 1.0))
        return -1.0;
    double sector = floor(turn * 8.0);
    if (sector > 7.0)
        dead();
    if (sector == 7.0)
        live();
    return sector;
}
