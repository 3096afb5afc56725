/* A check does not hold back a load through a reference, unless the object may be gone. */
/* { dg-options "-O2 -fdump-tree-ranger-checks-details" } */
struct table {
    int *items;
    unsigned size;
};
void release(const table *);

static inline __attribute__((always_inline)) int get(const table &t, const unsigned *indices, unsigned count)
{
    int sum = 0;
    for (unsigned i = 0; i < count; i++) {
        if (indices[i] >= t.size)
            __builtin_abort();
        sum ^= t.items[indices[i]];
    }
    return sum;
}

int by_reference(const table &alive, const unsigned *indices, unsigned count)
{
    return get(alive, indices, count);
}

int by_pointer(const table *unknown, const unsigned *indices, unsigned count)
{
    return get(*unknown, indices, count);
}

int after_a_call(const table &released, const unsigned *indices, unsigned count)
{
    release(&released);
    return get(released, indices, count);
}

/* { dg-final { scan-tree-dump {Considering[^\n]*alive[^\n]*items;\n *The load cannot fault} ranger-checks } } */
/* { dg-final { scan-tree-dump-not {Considering[^\n]*(unknown|released)} ranger-checks } } */
