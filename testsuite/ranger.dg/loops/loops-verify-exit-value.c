/* The claim of an exit value is made in a loop that is then versioned. */
/* { dg-do run } */
/* { dg-options "-O2 -fwrapv -fsanitize=bounds -fsanitize-undefined-trap-on-error" } */
/* { dg-additional-options "-fopt-info-optimized" } */
/* { dg-prune-output "optimized" } */
/* { dg-verify } */
volatile unsigned short fuel = 60;
int grid[4][5];
volatile unsigned seen;

__attribute__((noipa)) int walk(int y, int step)
{
    int rows = y & 3, total = 0;
    unsigned sum = 0;
    for (int i = 0; i + 1 <= rows; i++) {
        sum = sum * 3 + grid[i][2 * i + 1];
        total -= step;
        if (!--fuel)
            return 0;
    }
    seen = sum;
    seen = total;
    return 1;
}

int main(void)
{
    return !walk(6, 5) || seen != -10U;
}
/* { dg-final { scan-messages "exit value computed" } } */
/* { dg-final { scan-messages "loop versioned" } } */
