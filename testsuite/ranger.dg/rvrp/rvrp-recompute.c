/* A name computed before a test profits from that test. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void product(int x)
{
    int y = 3 * x;
    use(y);
    if (x < 0 || x > 10)
        return;
    if (y > 30)
        dead();
    if (y == 30)
        live();
}

void two_steps(unsigned x)
{
    unsigned y = (x >> 2) + 5;
    use(y);
    if (x > 40)
        return;
    if (y > 15)
        dead();
    if (y == 15)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
