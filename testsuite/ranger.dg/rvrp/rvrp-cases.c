/* A flag tells which way a join was entered. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void flag(int x)
{
    int ok = 0;
    if (x > 0 && x < 9) {
        ok = 1;
        use(1);
    }
    for (int i = 0; i < x; i++)
        use(i);
    if (ok) {
        if (x > 8)
            dead();
        if (x > 7)
            live();
    }
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 1 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
