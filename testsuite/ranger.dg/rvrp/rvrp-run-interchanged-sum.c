/* Interchange adds the same terms in another order, and keeps the ranges of the partial sums. */
/* { dg-do run } */
/* { dg-options "-O3 -fno-tree-vectorize" } */
int cells[1000][8];
volatile int is_full;

__attribute__((noipa)) void count(void)
{
    int sum = 0, column = 0;
    do {
        int row = 0;
        do
            sum += cells[row][column] & 1;
        while (++row < 1000);
    } while (++column < 8);
    if (sum > 7990)
        is_full = 1;
}

int main(void)
{
    __builtin_memset(cells, 255, sizeof cells);
    count();
    return !is_full;
}
