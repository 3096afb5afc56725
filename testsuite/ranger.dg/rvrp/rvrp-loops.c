/* A loop's variables are bounded by their start, their test and its trips. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void up(int n)
{
    for (int i = 5; i < n; i++) {
        if (i < 5)
            dead();
        if (i == 5)
            live();
    }
}

void until_equal(void)
{
    for (unsigned i = 0; i != 100; i++) {
        if (i > 99)
            dead();
        if (i > 98)
            live();
    }
}

void second_counter(void)
{
    for (unsigned i = 0, k = 0; i < 10; i++, k += 3) {
        if (k > 30)
            dead();
        if (k == 27)
            live();
    }
}

void wrapping(int n)
{
    unsigned column = 0;
    while (n--) {
        if (column > 7)
            dead();
        if (column > 6)
            live();
        if (++column == 8)
            column = 0;
    }
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 4 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
