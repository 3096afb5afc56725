/* A value does not get the range of the PHI in which a default replaced its zero. */
/* { dg-do run } */
/* { dg-options "-O2" } */
static const signed char fallbacks[2] = {8, 8};
int is_narrow;

__attribute__((noipa)) int given(int x)
{
    return x;
}

static int *first_set(int *a, int *b)
{
    return *a ? a : b;
}

__attribute__((noipa)) int is_unset(int count, int flag)
{
    int width = flag ? given(count) : given(-count) + 1;
    int fallback = fallbacks[flag & 1];
    is_narrow = *first_set(&width, &fallback) < 20;
    given(0);
    return width == 0;
}

int main(void)
{
    return !is_unset(0, 1);
}
