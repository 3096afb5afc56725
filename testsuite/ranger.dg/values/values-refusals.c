/* No scan stands for these loads, and no guard tests these variables. */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
#define TAPS(in, i) (3 * in[i] + 5 * in[i + 1] + 7 * in[i + 2])

void touch(void);

void is_volatile(const volatile int *in, int *restrict out, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = TAPS(in, i);
}

void beside_call(const int *in, int *restrict out, int n)
{
    for (int i = 0; i < n; i++) {
        out[i] = TAPS(in, i);
        touch();
    }
}

void beside_asm(const int *in, int *restrict out, int n)
{
    for (int i = 0; i < n; i++) {
        out[i] = TAPS(in, i);
        __asm__ volatile("" : : : "memory");
    }
}

void not_always_read(const int *in, const char *wanted, int *restrict out, int n)
{
    for (int i = 0; i < n; i++)
        if (wanted[i])
            out[i] = TAPS(in, i);
}

void ends_on_data(const int *in, int *restrict out, int n)
{
    for (int i = 0; i < n && in[i]; i++)
        out[i] = TAPS(in, i);
}

void stores_anywhere(const int *in, const unsigned char *places, int *out, int n)
{
    for (int i = 0; i < n; i++)
        out[places[i]] = TAPS(in, i);
}

void stores_among_loads(int *in, int n)
{
    for (int i = 0; i < n; i++)
        in[2 * i + 3] = TAPS(in, 2 * i) + in[2 * i + 5];
}

void leaves_gaps(const int *in, int *restrict out, int n)
{
    for (long i = 0; i < n; i++)
        out[i] = TAPS(in, 4 * i);
}

/* Another thread may write between the scan and the load. */
void makes_address(const int *in, const short *table, short *restrict out, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = table[TAPS(in, i)];
}

void maybe_unset(int *out, int a, int is_set, int is_used)
{
    int b;
    if (is_set)
        b = out[9];
    touch();
    out[0] = 3 * a + 1, out[1] = 5 * a - 2, out[2] = 7 * a + 3, out[3] = 9 * a - 4;
    if (is_used)
        out[4] = 3 * b + a, out[5] = 5 * b - a, out[6] = 7 * b + a, out[7] = 9 * b - a;
}

/* { dg-final { scan-tree-dump-not {loop given a fast lane} ranger-values } } */
/* { dg-final { scan-tree-dump {Guard needs a_\d+\(D\) in} ranger-values } } */
/* { dg-final { scan-tree-dump-not {Guard needs b_\d+ in} ranger-values } } */
