/* Each case knows its values, and the default knows the others. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void cases(int x)
{
    switch (x) {
    case 1:
    case 3:
    case 10 ... 20:
        use(1);
        if (x == 2 || x > 20)
            dead();
        if (x == 20)
            live();
        break;
    case 50:
        use(2);
        break;
    case 70:
        use(4);
        break;
    default:
        use(3);
        if (x == 15)
            dead();
    }
}

void pruned(unsigned x)
{
    switch (x % 4) {
    case 0:
        use(7);
        break;
    case 1:
        live();
        break;
    case 2:
        use(9);
        break;
    case 3:
        use(5);
        break;
    case 4:
        dead();
        break;
    default:
        dead();
    }
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
