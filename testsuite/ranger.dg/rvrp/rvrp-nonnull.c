/* A dereference and a nonnull argument rule out null. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

__attribute__((nonnull)) void take(int *);

void loaded(int *p)
{
    use(*p);
    if (!p)
        dead();
}

void loaded_below(int *p)
{
    use(p[-1]);
    if (!p)
        dead();
}

void passed(int *p)
{
    take(p);
    if (!p)
        dead();
}

void on_both_arms(int *p, int c)
{
    if (c)
        *p = 1;
    else
        use(*p);
    if (!p)
        dead();
}

void on_one_arm(int *p, int c)
{
    if (c)
        *p = 1;
    use(c);
    if (!p)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 1 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
