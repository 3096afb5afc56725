/* A loop's trips are bounded by the distance between its start and its limit. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void window(const unsigned char *v, int from)
{
    unsigned sum = 0;
    for (int i = from; i < from + 4; i++)
        sum += v[i];
    if (sum > 1020)
        dead();
    if (sum > 1019)
        live();
}

void pointers(const unsigned char *v)
{
    unsigned sum = 0;
    for (const unsigned char *p = v; p != v + 40; p++)
        sum += *p;
    if (sum > 10200)
        dead();
    if (sum > 10199)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
