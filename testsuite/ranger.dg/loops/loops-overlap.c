/* A size is loaded once, behind a test that no store of the loop changes it. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-ranger-loops-details" } */
/* { dg-verify } */
#include "slice.h"

typedef struct text {
    unsigned char *letters;
    unsigned char room[8];
    unsigned char length;
} text;

KERNEL void fill(text *t, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        if (i >= t->length)
            panic(i);
        t->letters[i] = 3;
    }
}

int main(void)
{
    static unsigned char apart[16];
    static text t = {apart, .length = 16};
    PASSES(fill(&t, 16));
    t.letters = (unsigned char *)&t + offsetof(text, room);
    PASSES(fill(&t, 9));
    EXPECT(t.length == 3);
    t.length = 16;
    FAILS_AT(9, fill(&t, 10));
    return 0;
}

/* { dg-final { scan-tree-dump {loop versioned: 1 of 1 checks and 2 loads} ranger-loops } } */
