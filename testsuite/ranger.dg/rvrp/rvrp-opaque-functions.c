/* A function that may be replaced, or is marked noipa, tells its callers nothing; and one that
   others may call learns nothing from the callers that we see. */
/* { dg-do compile } */
/* { dg-options "-O2 -fPIC -fno-builtin-strnlen -fdump-tree-rvrp3" } */
#include <string.h>

void live(void);

__attribute__((weak)) int weak(int x)
{
    return x & 3;
}

__attribute__((noinline)) int interposable(int x)
{
    return x & 7;
}

static __attribute__((noipa)) int sealed(int x)
{
    if (x > 15)
        live();
    return x & 15;
}

static __attribute__((noinline, used)) void kept(int x)
{
    if (x > 31)
        live();
}

static __attribute__((noinline)) void pointed_at(int x)
{
    if (x > 63)
        live();
}

void (*pointer)(int) = pointed_at;

void caller(int x, const char *text)
{
    if (weak(x) > 3)
        live();
    if (interposable(x) > 7)
        live();
    if (sealed(x & 15) > 15)
        live();
    if (strnlen(text, 5) > 5)
        live();
    kept(x & 31);
    pointed_at(x & 63);
}

/* { dg-final { scan-tree-dump-times {live \(} 7 rvrp3 } } */
