/* An x87 register holds more than its type does. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -mfpmath=387 -fexcess-precision=fast" } */
/* { dg-without-gcc-ranges } */
/* { dg-verify } */
#include <stdlib.h>

static __attribute__((noipa)) int is_just_below_one(float tiny)
{
    float x = 1.0f - tiny;
    if (!(x < 1.0f))
        return -1;
    return x > 0x1.fffffep-1f;
}

static __attribute__((noipa)) int comes_back(float x)
{
    if (!(x > 1e30f && x < 2e30f))
        return -1;
    return x * x / x < 3e30f;
}

int main(void)
{
    if (is_just_below_one(0x1p-40f) != 1 || comes_back(1.5e30f) != 1)
        abort();
    return 0;
}
