/* Values that reach a block by computed goto, asm goto or longjmp are not lost. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* Without a check, a function that calls setjmp is left to GCC. */
/* { dg-additional-options "-fsanitize=shift -fsanitize-undefined-trap-on-error" } */
/* { dg-verify } */
#include <setjmp.h>
#include <stdlib.h>

static __attribute__((noipa)) int interpret(const unsigned char *code)
{
    static const void *const labels[] = {&&add, &&test, &&stop};
    int total = 0;
    goto *labels[*code++];
add:
    total += 50;
    goto *labels[*code++];
test:
    if (total > 99)
        total = -total;
    goto *labels[*code++];
stop:
    return total;
}

static __attribute__((noipa)) int jumping(int x)
{
    int seen = 1;
    if (x > 5) {
        seen = 9;
#ifdef __x86_64__
        __asm__ goto("jmp %l0" : : : : out);
#else
        goto out;
#endif
        seen = 2;
    }
out:
    return seen > 2;
}

static jmp_buf again;

static __attribute__((noipa)) void leave(int *place)
{
    *place = 70;
    longjmp(again, 1);
}

static __attribute__((noipa)) int returns_twice(int *place)
{
    if (*place > 3)
        return -1;
    if (!setjmp(again))
        leave(place);
    return *place > 3;
}

int main(void)
{
    static const unsigned char code[] = {0, 1, 0, 1, 2};
    int place = 1;
    if (interpret(code) != -100 || !jumping(6) || jumping(5) || returns_twice(&place) != 1)
        abort();
    return 0;
}
