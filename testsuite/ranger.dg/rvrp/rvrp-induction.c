/* An order between a loop's variables is proved by induction. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void trailing(const int *v, unsigned long n)
{
    unsigned long kept = 0;
    for (unsigned long i = 0; i < n; i++) {
        if (kept > i)
            dead();
        if (kept == i)
            live();
        if (v[i])
            kept++;
    }
}

void overtaking(const int *v, unsigned long n)
{
    unsigned long kept = 0;
    for (unsigned long i = 0; i < n; i++) {
        if (kept > i)
            live();
        if (v[i])
            kept += 2;
    }
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
