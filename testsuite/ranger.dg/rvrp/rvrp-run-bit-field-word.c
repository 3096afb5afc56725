/* If-conversion loads the whole word around a bit-field, which is not the first field in it. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include <stdlib.h>

static struct {
    unsigned flags : 4, next : 28;
} links[64];
unsigned in[256], out[256];

static __attribute__((noinline)) void set(int i, int next)
{
    links[i].flags = 0;
    links[i].next = next;
}

static __attribute__((noipa)) unsigned walk(int n)
{
    unsigned at = 1;
    for (int i = 0; i < n; i++) {
        at = links[at & 63].next;
        out[4 * i] = in[4 * i] + at;
        out[4 * i + 1] = in[4 * i + 1] + at;
        out[4 * i + 2] = in[4 * i + 2] + at;
        out[4 * i + 3] = in[4 * i + 3] + at;
    }
    return at;
}

int main(void)
{
    for (int i = 0; i < 64; i++)
        set(i, i + 101);
    if (walk(10) != 115)
        abort();
    return 0;
}
