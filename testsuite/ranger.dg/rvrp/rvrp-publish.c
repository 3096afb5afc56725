/* GCC is given the range at a definition, and not one that holds only under a later guard. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1-details -fdump-tree-release_ssa-alias" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void use(int);

void guarded(int x)
{
    int early = x ^ 5;
    use(early);
    if (x >= 10 && x <= 20) {
        int late = x * 7;
        use(late);
        use(early);
    }
}

/* { dg-final { scan-tree-dump {Global range of late_\d+: \[70, } rvrp1 } } */
/* { dg-final { scan-tree-dump-not {Global range of early} rvrp1 } } */
/* { dg-final { scan-tree-dump {# RANGE [^\n]*\[70, [^\n]*140\]} release_ssa } } */
