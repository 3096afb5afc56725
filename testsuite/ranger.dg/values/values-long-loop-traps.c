/* In a loop that is long enough for its lane, the sum is sure to overflow.  GCC must not use that to
   do without it. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds,shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
/* { dg-expect-trap } */
static volatile char is_negative;

__attribute__((noipa)) void filter(const int *in, int *restrict out, int n)
{
    for (int i = 0; i < n; i++) {
        out[i] = 3 * in[i] + 5 * in[i + 1] + 7 * in[i + 2];
        if (in[i]) {
            int sum = n + (__INT_MAX__ - 3);
            is_negative = sum < 0;
        }
    }
}

int main(void)
{
    static int in[202] = {[100] = 1}, out[200];
    filter(in, out, 200);
    return 0;
}

/* { dg-final { scan-tree-dump {loop given a fast lane} ranger-values { target x86_64-*-* lp64 } } } */
