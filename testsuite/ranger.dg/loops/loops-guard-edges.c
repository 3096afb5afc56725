/* Each guard fails for the first input that makes a check fail. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-ranger-loops-details" } */
#include "slice.h"

typedef struct text {
    unsigned char *letters;
    unsigned char room[8];
    unsigned char length;
} text;

static int cells[64];

KERNEL void count_steps(size_t size, int n, int step)
{
    size_t k = 0;
    for (int i = 0; i < n; i += step, k++) {
        if (k >= size)
            panic(k);
        cells[k] = i;
    }
}

KERNEL void go_round(size_t size, size_t n, size_t period)
{
    for (size_t i = 0; i < n; i++) {
        if (i % period >= size)
            panic(i);
        cells[i % period]++;
    }
}

KERNEL void clear_backwards(text *t, size_t n)
{
    for (size_t i = n; i-- > 0;) {
        if (i >= t->length)
            panic(i);
        t->letters[i] = 0;
    }
}

int main(void)
{
    PASSES(count_steps(8, 8, 1));
    FAILS_AT(8, count_steps(8, 4, 0));
    PASSES(go_round(8, 40, 8));
    FAILS_AT(8, go_round(8, 40, 9));
    static text t = {.length = 16};
    t.letters = (unsigned char *)&t + offsetof(text, room);
    PASSES(clear_backwards(&t, 8));
    FAILS_AT(7, clear_backwards(&t, 9));
    return 0;
}

/* { dg-final { scan-tree-dump-times {optimized: loop (?:versioned|predicated):} 3 ranger-loops } } */
