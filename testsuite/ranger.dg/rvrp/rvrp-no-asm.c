/* Code without hardening flags gets no asm, even where a folded test might have met a NaN. */
/* { dg-options "-O2 -fdump-tree-optimized" } */
void dead(void);

float clamp(float x)
{
    if (x * x + 1 < 0.5f)
        dead();
    return x;
}

/* { dg-final { scan-tree-dump-not {asm|dead \(} optimized } } */
