/* The compile step finds that a result does not matter, and the link that its callee has no side
   effects.  The overflow in the callee must still trap. */
/* flags: -O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error */
/* traps */
#include "case.h"

#if FILE == 1
KEPT int next(int x)
{
    return x + 1;
}
#else
int next(int x);
static const unsigned char widths[4] = {1, 2, 4, 8};

int main(void)
{
    if (widths[next(opaque(__INT_MAX__)) & 3] == 3)
        opaque(0);
    return 0;
}
#endif
