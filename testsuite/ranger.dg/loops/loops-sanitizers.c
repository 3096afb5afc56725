/* Pointer-overflow and object-size checks, variable-length arrays and -ftrapv. */
/* { dg-do run { target lp64 } } */
/* { dg-options "-O2 -ftrapv -fsanitize=pointer-overflow,object-size,bounds -fsanitize-undefined-trap-on-error -fdump-tree-ranger-loops" } */
/* { dg-expect-trap } */
/* { dg-output "all passed" } */
#include <stdio.h>

static int table[40];

__attribute__((noipa)) void indexed(int *to, const int *from, int n, int stride)
{
    for (int i = 0; i < n; i++)
        to[i] = from[i * stride];
}

__attribute__((noipa)) void walking(int *to, const int *end)
{
    while (to != end)
        *to++ = 1;
}

__attribute__((noipa)) void within_object(unsigned n)
{
    int *const items = table;
    for (unsigned i = 0; i < n; i++)
        items[i] = i;
}

__attribute__((noipa)) void variable(int rows, int columns, int a[rows][columns], int n)
{
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < n; x++)
            a[y][x] = x;
}

int main(void)
{
    indexed(table, table + 8, 8, 4);
    indexed(table, table + 39, 8, -4);
    walking(table, table + 40);
    within_object(40);
    variable(5, 8, (void *)table, 8);
    puts("all passed");
    fflush(stdout);
    within_object(41);
    return 0;
}

/* { dg-final { scan-tree-dump-times {BB \d+: loop versioned: (\d+) of \1 checks} 4 ranger-loops } } */
