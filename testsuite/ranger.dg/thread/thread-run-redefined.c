/* What a test says of one iteration is not applied to the next. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-without-gcc-threads } */
/* { dg-verify } */
static __attribute__((noipa)) int rises(const int *values, int count)
{
    int previous = 0, current = 0, found = 0;
    for (int i = 0; i < count; i++) {
        if (previous > 5)
            found += 100;
        previous = current;
        current = values[i];
        if (current > 5)
            found = found * 3 + 1;
    }
    return found;
}

int main(void)
{
    static const int values[] = {9, 1, 1, 9, 9, 1, 1, 1};
    if (rises(values, 8) != 1113)
        __builtin_abort();
}
