/* A share is at most the whole, and rounding down does not add. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void percent(unsigned part, unsigned whole)
{
    if (part > whole)
        return;
    unsigned long long p = part * 100ULL / whole;
    if (p > 100)
        dead();
    if (p > 99)
        live();
}

void rounded(unsigned x, unsigned n)
{
    unsigned down = x / n * n;
    use(down);
    if (down > x)
        dead();
    if (down >= x)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
