/* No check is removed at -Og. */
/* { dg-options "-Og -fsanitize=bounds -fsanitize-undefined-trap-on-error -fdump-tree-optimized" } */
int a[8];

int get(int i)
{
    return a[(unsigned)i >> 29];
}

/* { dg-final { scan-tree-dump {__builtin_trap \(} optimized } } */
