/* A library's hidden symbols get facts.  The others may be used, or replaced, from outside it. */
/* flags: -O2 -fPIC */
/* library: -shared */
/* file 3: */
#include "case.h"

#define HIDDEN __attribute__((visibility("hidden")))

extern int level, is_large(int x), hook(void), work(int x);
extern const int limits[4];
extern int is_generous(int i);
HIDDEN int digit(int x);

#if FILE == 1
int level;

KEPT int is_large(int x)
{
    return (x > 15) + 2 * (level > 15);
}

const int limits[4] = {1, 2, 3, 400};

KEPT int is_generous(int i)
{
    return limits[i & 1] > 10;
}

KEPT int hook(void)
{
    return opaque(1) & 1;
}

KEPT int digit(int x)
{
    if (x == 16)
        dead();
    return x % 10;
}
#elif FILE == 2
int work(int x)
{
    level = x & 15;
    if (digit(x & 15) + digit((x & 3) + 32) > 18)
        dead();
    return is_large(x & 15) + (hook() > 15);
}
#else
const int limits[4] = {100, 200, 300, 400};

int hook(void)
{
    return 99;
}

int main(void)
{
    CHECK(work(opaque(1)) == 1);
    CHECK(is_generous(opaque(1)));
    level = 99;
    CHECK(is_large(opaque(99)) == 3);
    return 0;
}
#endif
