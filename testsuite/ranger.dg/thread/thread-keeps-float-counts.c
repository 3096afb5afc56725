/* Each floating test implies the one before, but threading them would hide the sums. */
/* { dg-do compile { target x86_64-*-* lp64 gcc>=12 gcc<=12 } } */
/* { dg-options "-O3 -fdump-tree-vect-optimized" } */
void count_quiet(const float *levels, int count, int *totals)
{
    int soft = 0, faint = 0, silent = 0;
    for (int i = 0; i < count; i++) {
        if (levels[i] < 0.5f)
            soft++;
        if (levels[i] < 0.1f)
            faint++;
        if (levels[i] < 0.01f)
            silent++;
    }
    totals[0] = soft, totals[2] = faint, totals[4] = silent;
}

/* { dg-final { scan-tree-dump "loop vectorized" vect } } */
