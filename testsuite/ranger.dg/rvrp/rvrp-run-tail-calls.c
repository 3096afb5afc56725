/* Both always return 0, but the stack is too small for them to do so after their calls. */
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

int main(int argc, char **argv)
{
    return even(*argv, argc * 10000000L);
}
