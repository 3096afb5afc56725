/* So do bit-precise integers that are wider still. */
/* { dg-do compile { target gcc>=14 lp64 } } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void huge(unsigned _BitInt(300) x)
{
    unsigned _BitInt(300) big = (unsigned _BitInt(300))1 << 280;
    if (x >= big)
        return;
    if (x + x >= big * 2)
        dead();
    if (x + x >= big)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 1 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
