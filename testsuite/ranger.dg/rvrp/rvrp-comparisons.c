/* A test decides the later tests that it implies. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void narrower(int x)
{
    if (x > 10 && x < 20) {
        use(x);
        if (x > 25)
            dead();
        if (x > 18)
            live();
    }
}

void hole(int x)
{
    if (x != 5) {
        use(x);
        if (x > 4 && x < 6)
            dead();
        if (x == 6)
            live();
    }
}

void through_sum(int x)
{
    if (x + 3 < 10) {
        use(x);
        if (x > 6)
            dead();
        if (x == 6)
            live();
    }
}

void through_cast(long x)
{
    if ((unsigned long)x < 10) {
        use(x);
        if (x < 0)
            dead();
        if (x == 9)
            live();
    }
}

void through_logic(int x, int y)
{
    _Bool a = x > 3, b = y < 9;
    if (!(a | b)) {
        use(x);
        if (y < 9 || x > 3)
            dead();
        if (y == 9)
            live();
    }
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 5 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
