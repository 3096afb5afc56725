/* All of these always return 0, but the stack is too small for them to do so after their calls. */
/* { dg-do run { target x86_64-*-* lp64 } } */
/* { dg-options "-O2" } */
long count;

static int odd(const char *p, long n);

static __attribute__((noinline)) int even(const char *p, long n)
{
    if (!n)
        return 0;
    count += *p;
    return odd(p, n - 1);
}

static __attribute__((noinline)) int odd(const char *p, long n)
{
    if (!n)
        return 0;
    count -= *p;
    return even(p, n - 1);
}

enum status { FINE, FAILED };
static enum status as_status(long n);

static __attribute__((noinline)) int as_number(long n)
{
    if (!n)
        return FINE;
    count++;
    return as_status(n - 1);
}

static __attribute__((noinline)) enum status as_status(long n)
{
    if (!n)
        return FINE;
    count--;
    return as_number(n - 1);
}

static int returned(long n);

static __attribute__((noinline)) int tested(long n)
{
    if (!n)
        return 0;
    count++;
    int error = returned(n - 1);
    if (error)
        return error;
    return 0;
}

static __attribute__((noinline)) int returned(long n)
{
    if (!n)
        return 0;
    count--;
    return tested(n - 1);
}

static double other_real(long n);

static __attribute__((noinline)) double real(long n)
{
    if (!n)
        return 0;
    count++;
    return other_real(n - 1);
}

static __attribute__((noinline)) double other_real(long n)
{
    if (!n)
        return 0;
    count--;
    return real(n - 1);
}

static long factor(long n);

static long product(long n)
{
    if (!n)
        return 0;
    count++;
    return n * factor(n - 1);
}

static long factor(long n)
{
    if (!n)
        return 0;
    count += 3;
    return product(n - 1);
}

int main(int argc, char **argv)
{
    const long depth = argc * 10000000L;
    static volatile double sum;
    sum = even(*argv, depth) + as_number(depth) + tested(depth) + real(depth) + product(depth);
    return sum != 0;
}
