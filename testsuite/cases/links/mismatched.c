/* Files disagree about the types of a function's parameter and result, as old programs do. */
/* flags: -O2 -std=gnu17 */
#include "case.h"

#if FILE == 1
KEPT int is_large(unsigned x)
{
    return x > 15;
}

KEPT unsigned below(unsigned x)
{
    return x - 16 < -16U ? -1U : x;
}

unsigned counter;

KEPT int is_far(void)
{
    return counter > 15;
}

KEPT int small_calls(void)
{
    counter = opaque(1) & 15;
    return is_large(opaque(1) & 15);
}
#else
int is_large(int x), below(), is_far(void), small_calls(void);
extern int counter;

int main(void)
{
    CHECK(!small_calls() && !is_far());
    counter = -(opaque(1) & 1);
    CHECK(is_large(-(opaque(1) & 1)) && is_far());
    CHECK(below(opaque(99)) < 0);
    return 0;
}
#endif
