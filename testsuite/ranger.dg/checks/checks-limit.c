/* `limit=0` leaves the checks. */
/* { dg-options "-O2 -fplugin-arg-ranger-limit=0 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fdump-tree-optimized" } */
int a[8];

int get(int i)
{
    return a[(unsigned)i >> 29];
}

/* { dg-final { scan-tree-dump {__builtin_trap \(} optimized } } */
