/* The sum overflows before the index does, so that test cannot come before the loop. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow" } */
typedef int pair __attribute__((vector_size(2 * sizeof(int))));

void __ubsan_handle_add_overflow(void *place, void *a, void *b)
{
    __builtin_exit(0);
}

__attribute__((noipa)) int total(const pair *items, unsigned size, unsigned n)
{
    pair sum = {0, 0};
    for (unsigned i = 0; i < n; i++) {
        if (i >= size)
            __builtin_abort();
        sum += items[i];
    }
    return sum[0] ^ sum[1];
}

int main(void)
{
    static const pair items[4] = {{__INT_MAX__}, {1}};
    total(items, 4, 8);
    return 1;
}
