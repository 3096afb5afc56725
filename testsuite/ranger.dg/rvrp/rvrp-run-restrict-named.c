/* The `restrict` of an inlined function does not reach from one call to the next, even if it was
   given a named object. */
/* { dg-do run } */
/* { dg-options "-O2" } */
struct row {
    char cells[4];
};

static inline int step(struct row *restrict from, char *restrict to, int writes, int i)
{
    if (!writes)
        return from->cells[i] > 5;
    *to = 100;
    return 0;
}

struct row row;

__attribute__((noipa)) int f(char **targets, const int *writes, int n, int k)
{
    int r = 0;
    __builtin_memset(&row, 1, sizeof row);
    for (int i = 0; i < n; i++) {
        if (writes[i] == 2)
            row.cells[k] = 2;
        if (step(&row, targets[i], writes[i], i & k))
            r += 3 + writes[i + 1] / n;
    }
    return r;
}

int main(void)
{
    char other, *targets[] = {&row.cells[1], &other};
    int writes[] = {1, 0, 0};
    return f(targets, writes, 2, 3) != 3;
}
