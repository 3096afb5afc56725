/* An order between floating values carries into arithmetic, but only as a weak one. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
/* { dg-verify } */
#include "branches.h"

#include <float.h>

TEST void difference(double a, double b)
{
    double before = b - a;
    use(before);
    if (a <= b) {
        use(a);
        DEAD(before < 0);
        DEAD(a - b > 0);
        LIVE(!(before >= 0));
    }
}

TEST void chain(double a, double b, double c)
{
    if (a < b && b <= c) {
        use(b);
        DEAD(!(a < c));
    }
    if (!(a > b) && !(b > c))
        LIVE(a > c);
}

TEST void fraction(double x, double low, double high)
{
    if (low < high && x >= low && x <= high) {
        double part = (x - low) / (high - low);
        use(part);
        DEAD(part < 0 || part > 1);
        LIVE(part >= 1);
        LIVE(part != part);
    }
}

TEST void shifted(double a, double b, double c)
{
    if (a < b) {
        use(a);
        DEAD(a + c > b + c);
        DEAD(c - a < c - b);
        DEAD(a * -3 < b * -3);
        DEAD((float)a > (float)b);
        LIVE(a + c >= b + c);
        LIVE(a * c > b * c);
        LIVE(c / a < c / b);
    }
}

TEST void clamp(double x, double low, double high)
{
    if (!(low <= high))
        return;
    if (x < low)
        x = low;
    if (x > high)
        x = high;
    use(x);
    DEAD(x < low);
    DEAD(x > high);
    LIVE(!(x >= low));
}

TEST void extremes(const double *values, int count)
{
    double least = values[0], most = values[0];
    for (int i = 1; i < count; i++) {
        if (values[i] < least)
            least = values[i];
        if (values[i] > most)
            most = values[i];
    }
    DEAD(least > most);
    LIVE(least >= most);
}

/* These two come out the other way only when subnormal results are flushed to zero. */
TEST int is_flushed(double a, double b, double zero)
{
    return a < b && b - a <= 0 && zero >= 0 && a + zero < a;
}

int main(void)
{
    static const double values[] = {1, 1, -__builtin_inf(), -2, -0.0, 0.0, DBL_MIN, 0.5, 1e300,
                                    __builtin_inf(), __builtin_nan("")};
    const int count = sizeof values / sizeof *values;
    for (int i = 0; i < count * count * count; i++) {
        double a = values[i % count], b = values[i / count % count], c = values[i / count / count];
        difference(a, b);
        chain(a, b, c);
        fraction(a, b, c);
        shifted(a, b, c);
        clamp(a, b, c);
        extremes(values, 1 + i % count);
    }
#ifdef __x86_64__
    enum { USUAL = 0x1f80, FLUSH_TO_ZERO = 0x8000 };
    __builtin_ia32_ldmxcsr(USUAL | FLUSH_TO_ZERO);
    if (!is_flushed(DBL_MIN / 4, DBL_MIN / 2, 0))
        return 1;
#endif
    return MISSED_SOME;
}

/* { dg-final { scan-tree-dump-not {  dead \(\)} optimized { target x86_64-*-* } } } */
