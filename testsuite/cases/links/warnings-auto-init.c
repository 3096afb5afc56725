/* The compile step hides an automatic value from the optimisers, but not from the link's warning. */
/* flags: -O2 -ftrivial-auto-var-init=zero -Wmaybe-uninitialized */
#include "case.h"

#if FILE == 2
int main(void)
{
    int unset;
    if (opaque(1))
        unset = opaque(0);
    opaque(1);
    return opaque(unset); /* warns */
}
#endif
