/* A relocatable link that makes code has not seen the callers in later links, even of a hidden
   symbol. */
/* flags: -O2 -fvisibility=hidden */
/* library: -r -nostdlib -flinker-output=nolto-rel */
/* file 3: */
#include "case.h"

extern int level, is_large(int x), work(int x), hook(void);

#if FILE == 1
int level;

KEPT int is_large(int x)
{
    return (x > 15) + 2 * (level > 15);
}

KEPT __attribute__((weak)) int hook(void)
{
    return opaque(1) & 1;
}
#elif FILE == 2
int work(int x)
{
    level = x & 15;
    return is_large(x & 15) + (hook() > 15);
}
#else
int hook(void)
{
    return 99;
}

int main(void)
{
    CHECK(work(opaque(1)) == 1);
    level = 99;
    CHECK(is_large(opaque(99)) == 3);
    return 0;
}
#endif
