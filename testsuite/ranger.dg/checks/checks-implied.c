/* A check that has passed removes those that it implies, and no others. */
/* { dg-options "-O2 -fsanitize=bounds,signed-integer-overflow -fsanitize-undefined-trap-on-error -fdump-tree-pre" } */
/* { dg-needs-plugin } */
int small[8], large[9];
void use(int);

void implies(int i)
{
    use(small[i]);
    use(large[i + 1]);
}

void does_not(int i)
{
    use(large[i]);
    use(small[i]);
}

void sums(int a, int b)
{
    use(a + 3);
    use(a + 2);
    use(b + 2);
    use(b + 3);
}

/* { dg-final { scan-tree-dump-times {UBSAN_BOUNDS} 3 pre } } */
/* { dg-final { scan-tree-dump-times {UBSAN_CHECK} 3 pre } } */
