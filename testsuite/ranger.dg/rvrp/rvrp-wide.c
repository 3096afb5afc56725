/* 128-bit integers have ranges like any others. */
/* { dg-do compile { target int128 } } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void product(unsigned long a, unsigned long b)
{
    unsigned __int128 p = (unsigned __int128)a * (b & 255);
    use(p);
    if (p >> 72)
        dead();
    if (p >> 71)
        live();
}

void near_limit(__int128 x)
{
    __int128 big = (__int128)1 << 126;
    if (x <= big)
        return;
    if (x / 2 < big / 2)
        dead();
    if (x / 2 == big / 2)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
