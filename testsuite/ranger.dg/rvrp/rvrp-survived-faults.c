/* Where a sanitizer lets a division by zero or a bad index go ahead, the result may be anything. */
/* { dg-do compile } */
/* { dg-options "-O2 -fsanitize=integer-divide-by-zero,bounds -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);

void remainder_by_zero(unsigned x, unsigned n, unsigned most)
{
    if (n <= most && x % n >= most)
        live();
}

void remainder_by_others(unsigned x, unsigned n, unsigned most)
{
    if (n && n <= most && x % n >= most)
        dead();
}

void share_of_zero(unsigned char part, unsigned char whole)
{
    if (part <= whole && part * 100 / whole > 100)
        live();
}

void beyond_filled_array(int i, int k)
{
    int flags[64] = {0};
    flags[k & 63] = 1;
    if (flags[i] > 1)
        live();
}

void beyond_unset_array(int i, int k)
{
    int flags[64];
    flags[k & 63] = 1;
    if (flags[i] > 1)
        live();
}

static int marks[64];

void mark(int k)
{
    marks[k & 63] = 1;
}

void beyond_static_array(int i)
{
    if (marks[i] > 1)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
/* { dg-final { scan-tree-dump-times {live \(} 5 optimized } } */
