/* A load is not confused by overlapping, punned or earlier-round stores. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-strict-aliasing" } */
/* { dg-verify } */
#include <stdlib.h>
#include <string.h>

static __attribute__((noipa)) int overlapped(char *bytes, int shift)
{
    int *first = (int *)bytes, one = 1;
    if (*first > 9)
        return -1;
    memcpy(bytes + shift, &one, sizeof one);
    return *first > 9;
}

static __attribute__((noipa)) int other_round(int n)
{
    int a[8], seen = 0;
    for (int i = 0; i < 8; i++)
        a[i] = 100;
    for (int i = 0; i < n; i++) {
        seen += a[i] > 5;
        a[i] = 1;
    }
    return seen;
}

static __attribute__((noipa)) int through_pointer(int *a, int n)
{
    int seen = 0;
    a[0] = 1;
    for (int *p = a; p < a + n; p++) {
        seen += *p > 5;
        *p = 2;
    }
    return seen;
}

static const unsigned char rows[2][2] = {{1, 2}, {200, 4}};

static __attribute__((noipa)) int past_row(int at)
{
    return ((const unsigned char *)rows)[at & 3] > 9;
}

static __attribute__((noinline)) void maybe_set(int *out, int wanted)
{
    if (wanted)
        *out = 1;
}

static __attribute__((noipa)) int unchanged(int start, int wanted)
{
    maybe_set(&start, wanted);
    return start > 1;
}

int main(void)
{
    int words[3] = {0, 0, 0}, values[3] = {0, 50, 60};
    if (overlapped((char *)words, 1) != 1 || other_round(3) != 3 ||
        through_pointer(values, 3) != 2 || !past_row(2) || !unchanged(7, 0) || unchanged(7, 1))
        abort();
    return 0;
}
