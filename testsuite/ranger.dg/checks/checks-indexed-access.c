/* In a loop with checks, an address that is used in several blocks becomes part of each access. */
/* { dg-do run { target x86_64-*-* lp64 } } */
/* { dg-options "-O2 -fdump-tree-ranger-checks5" } */
#include "../loops/slice.h"

KERNEL int visit(int *depth, size_t size, const unsigned *nodes, int count)
{
    int found = 0;
    for (int i = 0; i < count; i++) {
        size_t node = nodes[i];
        if (node >= size)
            panic(node);
        if (depth[node] < 0)
            depth[node] = found++;
    }
    return found;
}

int main(void)
{
    static int depth[4] = {-1, -1, 7, -1};
    static const unsigned nodes[] = {3, 2, 1, 3, 4};
    PASSES(EXPECT(visit(depth, 4, nodes, 4) == 2 && depth[1] == 1 && depth[3] == 0));
    FAILS_AT(4, visit(depth, 4, nodes, 5));
    return 0;
}

/* { dg-final { scan-tree-dump-times {MEM\[\(int \*\)depth_\d+\(D\) \+ node_\d+ \* 4\]} 2 ranger-checks5 } } */
