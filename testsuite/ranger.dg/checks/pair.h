/* Makes two functions of a test's PROBE, whose check passes for K from 0 to LAST and fails just
   above.  In `goes` K is at most LAST, and in `stays` it reaches LAST + 1.  Only the trip count
   times the step tells that, which GCC does not work out. */
#include <stdio.h>

static volatile unsigned one = 1;

static inline __attribute__((always_inline)) int count_to(unsigned limit)
{
    unsigned count = 0;
    for (unsigned i = 0; i < limit; i++)
        count += one & 1;
    return (int)count;
}

__attribute__((noipa)) long goes(void)
{
    int k = count_to(LAST);
    PROBE;
}

__attribute__((noipa)) long stays(void)
{
    int k = count_to(LAST + 1);
    PROBE;
}

int main(void)
{
    goes();
    puts("the first passed");
    fflush(stdout);
    stays();
    return 0;
}
