/* The count of a flexible array or a pointer is loaded once, and the loop vectorizes. */
/* { dg-do run { target gcc>=15 } } */
/* { dg-options "-O3 -fsanitize=bounds -fno-sanitize-recover=all -fno-strict-aliasing -fno-strict-overflow -fdump-tree-ranger-loops-details -fdump-tree-vect-optimized" } */
/* { dg-verify } */
#include "slice.h"

void __ubsan_handle_out_of_bounds_abort(void *place, void *index)
{
    panic((size_t)index);
}

struct flexible {
    int count;
    int items[] __attribute__((counted_by(count)));
};

struct pointed {
    int before[3], count, after[8];
#if __GNUC__ >= 16
    int *items __attribute__((counted_by(count)));
#else
    int *items;
#endif
};

KERNEL void fill_flexible(struct flexible *p, int n)
{
    for (int i = 0; i < n; i++)
        p->items[i] = i;
}

KERNEL void fill_pointed(struct pointed *p, int n)
{
    for (int i = 0; i < n; i++)
        p->items[i] = i + 2;
}

int main(void)
{
    static int room[21] = {20};
    PASSES(fill_flexible((struct flexible *)room, 20));
    EXPECT(room[20] == 19);
    FAILS_AT(20, fill_flexible((struct flexible *)room, 21));
    room[0] = -1;
    FAILS_AT(0, fill_flexible((struct flexible *)room, 1));
#if __GNUC__ >= 16
    static struct pointed p = {.count = 8, .items = p.after};
    PASSES(fill_pointed(&p, 8));
    FAILS_AT(8, fill_pointed(&p, 9));
    p.items = (int *)&p;
    FAILS_AT(5, fill_pointed(&p, 8));
#endif
    return 0;
}

/* { dg-final { scan-tree-dump {BB \d+: loop versioned: 1 of 1 checks and 1 loads} ranger-loops } } */
/* { dg-final { scan-tree-dump {BB \d+: loop versioned: 1 of 1 checks and 2 loads} ranger-loops { target gcc>=16 } } } */
/* { dg-final { scan-tree-dump {loop vectorized} vect { target x86_64-*-* lp64 } } } */
