/* A recursion that becomes a loop adds its terms in another order, in which they overflow. */
/* { dg-do run } */
/* { dg-options "-O2" } */
static const int terms[2] = {1500000000, 1400000000};
static const int bases[2] = {-2000000000, -1900000000};
static int total(unsigned n, unsigned k)
{
    if (n == 0) return bases[k & 1];
    return terms[(n + k) & 1] + total(n - 1, k);
}
__attribute__((noipa)) int large(unsigned n, unsigned k) { return total(n & 3, k) > 500000000; }
int main(void) { return !large(2, 0); }
