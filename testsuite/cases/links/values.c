/* Checks on data get their guard, although only the compile step has the sanitizer's flag. */
/* flags: -O2 -fsanitize-undefined-trap-on-error */
/* compile: -fsanitize=signed-integer-overflow */
/* link: -fopt-info */
/* shows: lane */
#include "case.h"

#if FILE == 1
KEPT int energy(const int *samples, int count)
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += samples[i] * samples[i];
    return total;
}
#else
int energy(const int *samples, int count), samples[1000];

int main(void)
{
    samples[opaque(500)] = 7;
    CHECK(energy(samples + opaque(0), opaque(1000)) == 49);
    return 0;
}
#endif
