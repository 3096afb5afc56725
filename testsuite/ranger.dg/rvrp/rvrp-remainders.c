/* Strides and tests of one remainder decide another. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void strided(unsigned short row)
{
    unsigned at = row * 30u + 1;
    use(at);
    if (at % 3 != 1)
        dead();
    if (at % 7 == 1)
        live();
}

void multiple(unsigned x)
{
    if (x % 12)
        return;
    use(x);
    if (x % 3)
        dead();
    if (x % 5)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
