/* A loop's last test is not copied to decide a test after the loop, as that would double its step. */
/* { dg-options "-O2 -fdump-tree-reassoc1" } */
int best_in_block(const int *costs, int from, int to, int block)
{
    int best = 0, left = block, at;
    for (at = from; at != to; at += 7) {
        if (costs[at] < best)
            best = costs[at];
        if (--left == 0) {
            if (best < 0)
                goto found;
            left = block;
        }
    }
    if (best >= 0)
        return -1;
found:
    return at;
}

/* { dg-final { scan-tree-dump-times { \+ 7;} 1 reassoc1 } } */
