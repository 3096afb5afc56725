/* Where the guard fails the sum is sure to overflow.  GCC must not use that to do without it. */
/* { dg-do run } */
/* { dg-options "-O3 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error -fdump-tree-ranger-loops" } */
/* { dg-expect-trap } */
volatile int is_negative;

__attribute__((noipa)) void tell(int n, int y)
{
    for (int i = 0; i < n; i++) {
        int sum = (y & __INT_MAX__) + 2;
        is_negative = sum < 0;
    }
}

int main(void)
{
    tell(4, -2);
    return 0;
}

/* { dg-final { scan-tree-dump {loop versioned} ranger-loops } } */
