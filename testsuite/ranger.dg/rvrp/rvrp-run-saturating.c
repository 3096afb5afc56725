/* Sums that saturate, which newer compilers turn into internal functions, are not plain sums. */
/* { dg-do run } */
/* { dg-options "-O3" } */
/* { dg-verify } */
#include <limits.h>
#include <stdlib.h>

static __attribute__((noipa)) int fills(unsigned a, unsigned b)
{
    if (a < UINT_MAX - 5 || b < 10 || b > 20)
        return -1;
    unsigned sum = a + b;
    sum |= -(sum < a);
    return sum > 100;
}

static __attribute__((noipa)) int stays_positive(int a, int b)
{
    int sum;
    if (__builtin_add_overflow(a, b, &sum))
        sum = a < 0 ? INT_MIN : INT_MAX;
    return sum > 0;
}

static __attribute__((noipa)) int total_excess(const unsigned char *a, const unsigned char *b, int n)
{
    int total = 0;
    for (int i = 0; i < n; i++)
        total += (unsigned char)(a[i] > b[i] ? a[i] - b[i] : 0);
    return total;
}

int main(void)
{
    unsigned char rising[61], falling[61];
    for (int i = 0; i < 61; i++) {
        rising[i] = i;
        falling[i] = 60 - i;
    }
    if (fills(UINT_MAX - 1, 15) != 1 || !stays_positive(INT_MAX, 1) || stays_positive(INT_MIN, -1) ||
        total_excess(rising, falling, 61) != 30 * 31)
        abort();
    return 0;
}
