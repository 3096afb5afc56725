/* Orders between names combine, and tighten differences. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void chain(int i, int j, int n)
{
    if (i + 2 < j && j < n) {
        use(i);
        if (i + 3 >= n)
            dead();
        if (i + 4 >= n)
            live();
    }
}

void gap(unsigned a, unsigned b)
{
    if (a > b) {
        use(a);
        if (a - b < 1)
            dead();
        if (a - b < 2)
            live();
    }
}

void room(unsigned long size, unsigned long at, unsigned long n)
{
    if (at > size || n > size - at)
        return;
    if (at + n > size)
        dead();
    if (at + n >= size)
        live();
}

void may_wrap(unsigned long size, unsigned long at, unsigned long n)
{
    if (n > size - at)
        return;
    if (at + n > size)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 4 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
