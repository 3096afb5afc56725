/* Each exit is classified and counted, and the loop is bounded by the first that must come. */
/* { dg-options "-O2 -fno-tree-ch -fno-thread-jumps -fdump-tree-ranger-loops-details" } */
int find(const int *a, unsigned char n, int limit, const int *stop, int key)
{
    for (int i = 0; i < n; i++) {
        if (a[i] == key)
            return 1;
        if (3 * i > limit)
            return 2;
        if (*stop)
            return a[i];
    }
    return 0;
}

/* { dg-final { scan-tree-dump {Exit \d+->\d+: data-dependent} ranger-loops } } */
/* { dg-final { scan-tree-dump {Exit \d+->\d+: invariant} ranger-loops } } */
/* { dg-final { scan-tree-dump {computable, taken in round n_\d+\(D\)} ranger-loops } } */
/* { dg-final { scan-tree-dump {computable, taken in round \(limit_\d+\(D\)[-+ \d]*\) / \(3\)} ranger-loops } } */
/* { dg-final { scan-tree-dump {goes round at most 25[345] times} ranger-loops } } */
