/* A join takes the union of its edges, also for a name that no PHI merges. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void two_arms(int x, int c)
{
    if (c) {
        if (x != 1)
            return;
        use(1);
    } else {
        if (x != 7)
            return;
        use(2);
    }
    use(3);
    if (x == 4)
        dead();
    if (x == 7)
        live();
}

void merged(int c)
{
    int x = c ? 10 : 20;
    use(x);
    if (x == 15)
        dead();
    if (x == 20)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
