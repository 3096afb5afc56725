/* At -O2 GCC does not vectorize a loop whose arrays may overlap, so three scans would cost more than
   the three checks that they replace. */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-additional-options "-fdump-tree-ranger-values" } */

void align(int *best, int *gaps, const int *above, const int *gaps_above, const int *scores,
           signed char open, signed char extend, unsigned long width)
{
    for (unsigned long i = 1; i < width; i++) {
        const int opened = above[i] + open, extended = gaps_above[i] + extend;
        gaps[i] = opened > extended ? opened : extended;
        best[i] = above[i - 1] + scores[i];
    }
}

/* { dg-final { scan-tree-dump-not "fast lane: 3 checks" ranger-values } } */
