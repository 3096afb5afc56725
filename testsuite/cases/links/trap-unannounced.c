/* The link's flags do not say that the code has checks. */
/* flags: -O2 -fsanitize-undefined-trap-on-error */
/* compile: -fsanitize=signed-integer-overflow */
/* traps */
#include "case.h"

#if FILE == 1
KEPT int next_digit(int x)
{
    return (unsigned)(x + 1) % 10;
}
#else
int next_digit(int x);

int main(void)
{
    if (next_digit(opaque(__INT_MAX__)) > 9)
        opaque(0);
    return 0;
}
#endif
