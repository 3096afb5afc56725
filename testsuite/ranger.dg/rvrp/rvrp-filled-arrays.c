/* A local array starts out with its initialiser, and a callee can fill a structure's members. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

struct pair {
    int low, high;
};
static __attribute__((noinline)) void split(unsigned v, struct pair *out)
{
    use(v);
    out->low = v & 15;
    out->high = v >> 4 & 255;
}

void zeroed(unsigned i, unsigned k)
{
    unsigned char seen[256] = {0};
    seen[i & 255] = 2;
    int v = seen[k & 255];
    use(v);
    if (v > 2)
        dead();
    if (v > 1)
        live();
}

void filled(unsigned i, unsigned k)
{
    unsigned char seen[256];
    __builtin_memset(seen, 9, sizeof seen);
    seen[i & 255] = 2;
    int v = seen[k & 255];
    use(v);
    if (v > 9)
        dead();
    if (v > 8)
        live();
}

void members(unsigned v)
{
    struct pair p;
    split(v, &p);
    if (p.high > 255)
        dead();
    if (p.high > 15)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 3 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
