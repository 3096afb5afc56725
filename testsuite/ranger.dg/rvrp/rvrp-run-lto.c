/* Parameters, results and file-local variables stay right when functions land in other partitions. */
/* { dg-do run } */
/* { dg-options "-O2 -flto -flto-partition=max" } */
/* { dg-verify } */
/* { dg-prune-output "serial compilation|-flto" } */
static int level;
volatile int input = 70;

static __attribute__((noinline)) int is_large(int x)
{
    return x > 15;
}

static __attribute__((noinline)) void set_low(int x)
{
    level = is_large(x & 15) + (x & 3);
}

static __attribute__((noinline)) void set_high(int x)
{
    level = is_large(x) ? x : 0;
}

int main(void)
{
    set_low(input);
    if (level != 2)
        return 1;
    set_high(input);
    return level > 3 ? 0 : 2;
}
