/* With -rdynamic, code that the link never sees can find a symbol by its name. */
/* flags: -O2 */
/* link: -rdynamic -ldl */
#define _GNU_SOURCE
#include "case.h"

#include <dlfcn.h>

#if FILE == 1
int level;

KEPT int is_large(int x)
{
    return (x > 15) + 2 * (level > 15);
}
#else
extern int level, is_large(int x);

int main(void)
{
    level = opaque(1) & 15;
    CHECK(is_large(opaque(1) & 15) == 0);
    *(int *)dlsym(RTLD_DEFAULT, "level") = 99;
    CHECK(((int (*)(int))dlsym(RTLD_DEFAULT, "is_large"))(99) == 3);
    return 0;
}
#endif
