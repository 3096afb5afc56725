/* A bound that comes from an array's size does not decide a check in another function. */
/* { dg-options "-O2 -fdump-tree-optimized" } */
#define KEPT __attribute__((noinline))
#define FAILS __attribute__((noreturn))
void variable_abort(void) FAILS, output_abort(void) FAILS;
int input(void), table[8];
static int used;

static KEPT void count(int *found)
{
    int i = 0;
    while (table[i])
        i++;
    *found = i;
}

void check_output(int *found)
{
    count(found);
    if (*found > 8)
        output_abort();
}

KEPT void fill(int length)
{
    int i = 0;
    for (; i < length; i++)
        table[i] = input();
    used = i;
}

void check_used(void)
{
    if (used > 8)
        variable_abort();
}

/* { dg-final { scan-tree-dump {output_abort \(} optimized } } */
/* { dg-final { scan-tree-dump {variable_abort \(} optimized } } */
