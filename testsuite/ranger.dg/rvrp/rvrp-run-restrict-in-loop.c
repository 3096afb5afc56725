/* The `restrict` of an inlined function does not reach from one call to the next. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
static inline int step(int *restrict a, int *restrict b, int c)
{
    if (c)
        return *a > 5;
    *b = 100;
    return 0;
}

__attribute__((noipa)) int f(int *a, int **bs, int *cs, int n, int k, int *o)
{
    int r = 0;
    *a = 1;
    *o = k & 3;
    for (int i = 0; i < n; i++)
        if (step(a, bs[i], cs[i]))
            r += 3 + cs[i + 1] / cs[i];
    return r;
}

int main(void)
{
    int x, y, o, *bs[] = {&x, &y}, cs[] = {0, 1, 0};
    return f(&x, bs, cs, 2, 1, &o) != 3;
}
