/* A load has the values of the table, the stores or the earlier load that it can see. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

static const short table[6] = {1, 5, 9, 200, 300, 400};
static int mode;
void from_table(unsigned i)
{
    if (i > 2)
        return;
    if (table[i] > 9)
        dead();
    if (table[i] > 8)
        live();
}

void set_mode(int m)
{
    mode = m & 3;
}

void from_static(void)
{
    if (mode > 3)
        dead();
    if (mode > 2)
        live();
}

void maybe_overwritten(int *p, int *q)
{
    if (*p > 5)
        return;
    *q = 2;
    if (*p > 5)
        dead();
    if (*p > 4)
        live();
}

void local_array(const int *in, unsigned k)
{
    int a[8];
    for (int i = 0; i < 8; i++)
        a[i] = in[i] & 7;
    if (a[k & 7] > 7)
        dead();
    if (a[k & 7] > 6)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 4 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
