/* Stock GCC gives these warnings at the link.  Each must come, from either step. */
/* flags: -O2 -Wformat-overflow -Wformat-truncation -Walloca-larger-than=100 */
/* link: -Warray-bounds -Wmaybe-uninitialized */
#include "case.h"

extern char text[4];
extern int table[4];
void faults(int x);

#if FILE == 1
char text[4];
int table[4];

KEPT void faults(int x)
{
    int unset;
    if (opaque(0))
        unset = opaque(1);
    __builtin_sprintf(text, "%d", (x & 7) + 10000);  /* warns */
    __builtin_snprintf(text, 2, "%d", (x & 7) + 10); /* warns */
    __builtin_puts(__builtin_alloca((x & 7) + 200)); /* warns */
    table[(x & 7) + 4] = 1;                          /* warns */
    opaque(unset);                                   /* warns */
}
#else
int main(void)
{
    if (opaque(0))
        faults(opaque(0));
    return opaque(0) && __builtin_puts(text) + table[opaque(0)];
}
#endif
