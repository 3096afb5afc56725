/* Where __builtin_constant_p says yes, the code behind it gets the constant. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2" } */
#include <stdlib.h>

#define ADD(sum, asked, amount)                                                                    \
    do {                                                                                           \
        if (__builtin_constant_p(asked))                                                           \
            asm("addl %1, %0" : "+r"(sum) : "i"(amount));                                          \
        else                                                                                       \
            asm("addl %1, %0" : "+r"(sum) : "r"(amount));                                          \
    } while (0)

static const unsigned char steps[] = {0, 3, 0, 3};
static const unsigned char threes[] = {3, 3, 3, 3};
static const int squares[] = {0, 1, 4, 9};

static __attribute__((noipa)) int at_one_use(int sum, int i)
{
    int step = steps[i & 3];
    if (step)
        ADD(sum, step, __builtin_popcount(step * 5) << 2);
    return sum;
}

static __attribute__((noipa)) int everywhere(int sum, int i)
{
    int step = threes[i & 3];
    ADD(sum, step, step);
    return sum;
}

static __attribute__((noipa)) int computed_before(int sum, int i)
{
    int step = steps[i & 3], twice = step * 2;
    sum += twice;
    if (step > 1)
        ADD(sum, step, twice);
    return sum;
}

static __attribute__((noipa)) int loaded_before(int sum, int i)
{
    int step = steps[i & 3], entry = squares[step];
    if (step)
        ADD(sum, step, entry);
    return sum + entry;
}

int main(void)
{
    if (at_one_use(1, 1) != 17 || everywhere(1, 2) != 4 || computed_before(1, 3) != 13 || loaded_before(1, 1) != 19)
        abort();
    return 0;
}
