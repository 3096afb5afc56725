/* A call without side effects stays, with its checks, when the store of its result turns out dead.
   One whose result is returned is still a tail call. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds -fsanitize-undefined-trap-on-error" } */
#include <setjmp.h>
#include <signal.h>

struct many {
    int values[16];
};

volatile int sink;
int cell;
struct many kept;
static sigjmp_buf resume;

static __attribute__((noinline)) int next(int a)
{
    return a + 5;
}

static __attribute__((noinline)) struct many spread(int a)
{
    return (struct many){{a + 5, a}};
}

/* Below 100, which GCC does not see. */
static inline __attribute__((always_inline)) unsigned few(unsigned seed)
{
    unsigned count = 0;
    for (unsigned i = 0; i < 99; i++)
        count += seed >> i % 32 & 1;
    return count;
}

static __attribute__((noipa)) void scalar(int a, unsigned seed)
{
    cell = next(a);
    if (few(seed) < 100)
        cell = 0;
}

static __attribute__((noipa)) void structure(int a, unsigned seed)
{
    kept = spread(a);
    if (few(seed) < 100)
        kept = (struct many){0};
}

static __attribute__((noinline)) int odd(unsigned n);

static __attribute__((noinline)) int even(unsigned n)
{
    return n ? odd(n - 1) : 1;
}

static __attribute__((noinline)) int odd(unsigned n)
{
    return n ? even(n - 1) : 0;
}

static void on_trap(int number)
{
    siglongjmp(resume, 1);
}

int main(void)
{
    static void (*const ways[])(int, unsigned) = {scalar, structure};
    static int lost;
    signal(SIGILL, on_trap);
    signal(SIGTRAP, on_trap);
    for (volatile unsigned i = 0; i < 2; i++) {
        if (!sigsetjmp(resume, 1)) {
            ways[i](__INT_MAX__ - sink, 1);
            lost |= 1 << i;
        }
    }
    return lost ? lost : 4 * !even(20000000 + sink);
}
