/* The square root of a number in 0..4 is at most 2. */
#include <math.h>

void dead(void);
void live(void);

double deviation(double variance)
{
    if (!(variance >= 0.0 && variance <= 4.0))
        return -1.0;
    double root = sqrt(variance);
    if (root > 2.0)
        dead();
    if (root == 2.0)
        live();
    return root;
}
