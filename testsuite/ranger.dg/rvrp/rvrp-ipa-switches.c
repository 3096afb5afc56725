/* No range passes into or out of a function that has one of GCC's analyses across functions off. */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
void live(int), dead(void);

#define CASE(name, n, flag)                                                                        \
    static int name##_mode;                                                                        \
    static __attribute__((noinline, optimize(flag))) void name##_takes(int x)                      \
    {                                                                                              \
        if (x > 9)                                                                                 \
            live(n);                                                                               \
    }                                                                                              \
    static __attribute__((noinline, optimize(flag))) void name##_sets(unsigned x)                  \
    {                                                                                              \
        name##_mode = x % 10;                                                                      \
    }                                                                                              \
    void name(unsigned x)                                                                          \
    {                                                                                              \
        name##_sets(x);                                                                            \
        name##_takes(x % 10);                                                                      \
        if (name##_mode > 9)                                                                       \
            live(n + 1);                                                                           \
    }

CASE(vrp, 10, "no-ipa-vrp")
CASE(cp, 20, "no-ipa-cp")
CASE(bits, 30, "no-ipa-bit-cp")
CASE(modref, 40, "no-ipa-modref")

static __attribute__((noinline)) void takes(int x)
{
    if (x > 9)
        dead();
}

void usual(unsigned x)
{
    takes(x % 10);
}

/* { dg-final { scan-tree-dump-times {live \(} 8 optimized } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
