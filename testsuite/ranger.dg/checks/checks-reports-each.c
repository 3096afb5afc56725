/* Two checks that both fail on one constant both report. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow" } */
static volatile int reports;
volatile long long kept;

void __ubsan_handle_negate_overflow(void *data, void *operand)
{
    reports++;
}

int main(void)
{
    long long least = -__LONG_LONG_MAX__ - 1;
    long long once = -least;
    kept = -once;
    return reports != 2;
}
