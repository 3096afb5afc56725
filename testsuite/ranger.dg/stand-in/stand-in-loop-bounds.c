/* What would be undefined in a later iteration bounds a loop, but only where there is no check. */
/* { dg-options "-O2 -fdump-tree-optimized" } */
void dead(void), work(int);
void checked_abort(void) __attribute__((noreturn));
int table[40];

void by_access(int count)
{
    for (int k = 0, twice = 0; k < count; k++, twice += 2) {
        work(table[k]);
        if (twice > 100)
            dead();
    }
}

void by_overflow(int count)
{
    for (int k = 0, large = 0; k < count; k++, large += 1 << 24) {
        work(large);
        if (k > 200)
            dead();
    }
}

void with_check(int count)
{
    for (int k = 0; k < count; k++) {
        if (k >= 40)
            checked_abort();
        work(table[k]);
    }
}

/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
/* { dg-final { scan-tree-dump {checked_abort \(} optimized } } */
