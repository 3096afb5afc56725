/* A call that throws has not finished storing, and has returned nothing. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
#include <cstdlib>

static __attribute__((noinline)) void set_small(int *out, bool fails)
{
    if (fails)
        throw 1;
    *out = 3;
}

static __attribute__((noipa)) int after_throw(int start, bool fails)
{
    int value = start, stage = 0;
    try {
        stage = 1;
        set_small(&value, fails);
        stage = 2;
    } catch (int) {
        return (value > 3) + 2 * (stage == 1);
    }
    return value == 3 ? 10 : -1;
}

int main()
{
    if (after_throw(50, true) != 3 || after_throw(50, false) != 10)
        std::abort();
}
