/* A transaction may hold no asm, so its checks are left to GCC. */
/* { dg-do assemble } */
/* { dg-options "-O2 -ftrapv -fgnu-tm" } */
int total;

__attribute__((transaction_safe, noinline)) int scaled(int x)
{
    return x * 3;
}

void add(int *values, int count)
{
    __transaction_atomic {
        for (int i = 0; i < count; i++)
            total += scaled(values[i]) + 1;
    }
}
