/* With one exit left, GCC could compute the sum after the loop, and without its check. */
/* { dg-do run } */
/* { dg-options "-O2 -ftrapv -fdump-tree-ranger-loops" } */
/* { dg-expect-trap } */
#include "slice.h"

KERNEL int clear(slice *a, int n, int total, const int *volatile step)
{
    const int each = *step;
    for (int i = 0; i < n; i++) {
        *at(a, i) = 0;
        total += each;
    }
    return total;
}

int main(void)
{
    static int cells[4], step = 15;
    clear(&(slice){cells, 4}, 3, __INT_MAX__ - 40, &step);
    return 0;
}
