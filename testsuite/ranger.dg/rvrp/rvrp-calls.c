/* Ranges cross calls to local functions in both directions. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

static __attribute__((noinline)) int digit(unsigned x)
{
    use(x);
    return x % 10;
}

static __attribute__((noinline)) void descend(int depth)
{
    if (depth > 40)
        dead();
    if (depth > 39)
        live();
    if (depth < 40)
        descend(depth + 1);
    use(depth);
}

static __attribute__((noinline)) void put_small(int *out, int x)
{
    use(x);
    *out = x & 7;
}

void result(unsigned x)
{
    if (digit(x) > 9)
        dead();
    if (digit(x) > 8)
        live();
}

void argument(void)
{
    descend(0);
}

void output(int x)
{
    int v;
    put_small(&v, x);
    if (v > 7)
        dead();
    if (v > 6)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 3 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
