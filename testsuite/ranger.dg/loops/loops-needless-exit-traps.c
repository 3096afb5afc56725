/* The second exit goes from both versions.  The slow one must still compute its limit. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error -fdump-tree-ranger-loops" } */
/* { dg-expect-trap } */
__attribute__((noipa)) void fill(int *out, int start, int n)
{
    for (int i = start; i < n; i++) {
        if (i > n + 3)
            break;
        *out++ = i;
    }
}

int main(void)
{
    int out[20];
    fill(out, __INT_MAX__ - 20, __INT_MAX__ - 1);
    return 0;
}

/* { dg-final { scan-tree-dump {loop versioned} ranger-loops { target gcc>=16 } } } */
