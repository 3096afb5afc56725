/* GCC deletes a call to a pure function once its result is folded, and with it the exception.
   From release 14 on, it folds these results itself. */
/* { dg-do run { target gcc<=13 } } */
/* { dg-options "-O2" } */

__attribute__((pure, noinline)) static int digit(int c)
{
    if (c < '0' || c > '9')
        throw c;
    return c - '0';
}

__attribute__((const, noinline)) static int parity(int n)
{
    if (n < 0)
        throw n;
    return n < 2 ? n : parity(n / 2) ^ parity(n % 2);
}

__attribute__((noipa)) int is_small_digit(int c)
{
    return digit(c) < 10;
}

__attribute__((noipa)) int is_small_parity(int n)
{
    return parity(n) < 2;
}

__attribute__((noinline)) static int low_bit(int c)
{
    return digit(c) & 1;
}

__attribute__((noipa)) int is_small_bit(int c)
{
    return low_bit(c) < 2;
}

static bool throws(int (*test)(int))
{
    try {
        test(-1);
    } catch (int) {
        return true;
    }
    return false;
}

int main()
{
    return !(throws(is_small_digit) && throws(is_small_parity) && throws(is_small_bit));
}
