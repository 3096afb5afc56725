/* An `asm` makes a function and a table weak, so another file may replace them.  Later
   releases of GCC look into them by themselves. */
/* { dg-do compile { target gcc<14 } } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
void other_result(void), large_entry(void);
volatile int input;

asm(".weak hook, table");

const int table[4] = {0, 1, 2, 3};

static __attribute__((noinline)) int entry(void)
{
    return table[input & 3];
}

__attribute__((noinline)) int hook(void)
{
    return input & 1 ? 10 : 20;
}

void check(void)
{
    if (hook() == 15)
        other_result();
    if (entry() > 3)
        large_entry();
}

/* { dg-final { scan-tree-dump {other_result \(} optimized } } */
/* { dg-final { scan-tree-dump {large_entry \(} optimized } } */
