/* A check that stays does without the division for its size, and passes and fails as before. */
/* { dg-do run { target lp64 } } */
/* { dg-options "-O2 -fdump-tree-ranger-checks5" } */
#include "../loops/slice.h"

typedef struct point {
    int x, y, z;
} point;

typedef struct points {
    point *begin, *end;
} points;

static inline point *point_at(const points *all, size_t i)
{
    if (i >= (size_t)(all->end - all->begin))
        panic(i);
    return all->begin + i;
}

KERNEL int by_unsigned(const points *all, unsigned i)
{
    return point_at(all, i)->y;
}

KERNEL int by_signed(const points *all, int i)
{
    return point_at(all, i)->y;
}

/* The product of such an index could wrap. */
KERNEL int by_wide(const points *all, size_t i)
{
    return point_at(all, i)->y;
}

int main(void)
{
    static point room[4] = {{.y = 1}, {.y = 2}, {.y = 3}, {.y = 4}};
    static const points three = {room, room + 3}, empty = {0, 0}, reversed = {room + 2, room + 1};
    PASSES(EXPECT(by_unsigned(&three, 2) == 3 && by_signed(&three, 2) == 3));
    FAILS_AT(3, by_unsigned(&three, 3));
    FAILS_AT(3, by_signed(&three, 3));
    FAILS_AT(-1u, by_unsigned(&three, -1u));
    FAILS_AT(-1, by_signed(&three, -1));
    FAILS_AT(0, by_unsigned(&empty, 0));
    FAILS_AT(1ul << 62, by_wide(&three, 1ul << 62));
    PASSES(EXPECT(by_unsigned(&reversed, 1) == 4 && by_signed(&reversed, -2) == 1));
    FAILS_AT(-1, by_signed(&reversed, -1));
    return 0;
}

/* { dg-final { scan-tree-dump-times { /\[ex\] 12} 1 ranger-checks5 } } */
