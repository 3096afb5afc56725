/* What would be undefined in a later iteration bounds a loop, unless that could decide a check. */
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

void between_other_checks(int count, int mode)
{
    extern int flush(void);
    if (count < 0)
        __builtin_abort();
    for (int k = 0, twice = 0; k < count; k++, twice += 2) {
        work(table[k]);
        if (twice > 100)
            dead();
    }
    if (flush() < 0 || (mode & 4))
        __builtin_abort();
}

void with_later_check(unsigned count)
{
    extern void later_abort(void) __attribute__((noreturn));
    unsigned k = 0;
    for (; k < count; k++)
        work(table[k]);
    if (count > 50)
        later_abort();
}

/* { dg-final { scan-tree-dump {later_abort \(} optimized } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
/* { dg-final { scan-tree-dump {checked_abort \(} optimized } } */
