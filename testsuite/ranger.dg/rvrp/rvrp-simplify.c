/* Operations become cheaper ones, or go, where the ranges allow. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void use(long);

void by_powers_of_two(int x)
{
    if (x >= 0) {
        use(x / 8);
        use(x % 16);
    }
}

void below_divisor(unsigned x, unsigned n)
{
    if (x < n)
        use(x % n);
}

void magnitudes(int x)
{
    if (x > 0)
        use(__builtin_abs(x));
    if (x < -5)
        use(__builtin_abs(x));
}

void extremes(int x, int y)
{
    if (x < 5 && y > 9) {
        use(0);
        use(x < y ? x : y);
        use(x > 7 ? x : 7);
    }
}

void needless_mask(unsigned x)
{
    if (x < 200)
        use(x & 255);
}

void needless_cast(int x)
{
    if (x > -100 && x < 100)
        use((short)x);
}

/* { dg-final { scan-tree-dump-not { [/%] } optimized } } */
/* { dg-final { scan-tree-dump-not {ABS_EXPR|MIN_EXPR|MAX_EXPR} optimized } } */
/* { dg-final { scan-tree-dump-not {& 255} optimized } } */
/* { dg-final { scan-tree-dump-not {\(short int\)} optimized } } */
/* { dg-final { scan-tree-dump {>> 3} optimized } } */
/* { dg-final { scan-tree-dump {& 15} optimized } } */
