/* A size that may have changed is loaded again, and its check still fails. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-strict-aliasing -fdump-tree-ranger-checks-details" } */
/* { dg-verify } */
#include "../loops/slice.h"

typedef struct table {
    long tag;
    slice rows[4];
} table;

static int items[8];
static table shared;

static KERNEL void shrink(void)
{
    shared.rows[1].size = 1;
}

/* Keeps the address apart from the reference, as inlining does in C++. */
#define ROW(t, k) ((slice *)((char *)(t)->rows + (k) * sizeof(slice)))
#define READER(name, between)                                                                      \
    KERNEL int name(table *t, long k, long other, size_t i)                                        \
    {                                                                                              \
        if (i >= t->rows[k].size)                                                                  \
            return 0;                                                                              \
        between;                                                                                   \
        return *at(ROW(t, k), i);                                                                  \
    }

READER(beside, ROW(t, k)->items = items)
READER(stored, ROW(t, k)->size = other)
READER(other_row, t->rows[other].size = 1)
READER(one_byte, ((char *)&ROW(t, k)->size)[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof i - 1 : 0] = 1)
READER(one_arm, if (other) shrink())
READER(in_loop, while (other--) t->rows[other].size--)
READER(moved, k += other)

int main(void)
{
    int (*const readers[])(table *, long, long, size_t) = {stored, other_row, one_byte, one_arm,
                                                           in_loop, moved};
    for (volatile unsigned i = 0; i < sizeof readers / sizeof *readers; i++) {
        shared.rows[1] = (slice){items, 8};
        PASSES(beside(&shared, 1, 0, 7));
        FAILS_AT(7, readers[i](&shared, 1, readers[i] == in_loop ? 2 : 1, 7));
    }
    return 0;
}

/* { dg-final { scan-tree-dump "The load repeats" ranger-checks1 } } */
