/* Only the innermost function, two partitions away, has -ftrapv. */
/* flags: -O2 */
/* file 1: -ftrapv */
/* file 3: */
/* traps */
#include "case.h"

int next(int x), next_digit(int x);

#if FILE == 1
KEPT int next(int x)
{
    return x + 1;
}
#elif FILE == 2
KEPT int next_digit(int x)
{
    return (unsigned)next(x) % 10;
}
#else
int main(void)
{
    if (next_digit(opaque(__INT_MAX__)) > 9)
        opaque(0);
    return 0;
}
#endif
