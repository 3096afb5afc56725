/* The table decides the test, but the call holds a check.  From release 14 on, GCC may fold the
   test itself. */
/* { dg-do run { target gcc<=13 } } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */

int codes[4];
static const int widths[4] = {1, 2, 4, 8};

__attribute__((pure, noinline)) int code_of(int i)
{
    return codes[i];
}

int main(void)
{
    static volatile int beyond = 5;
    return widths[code_of(beyond) & 3] > 8;
}
