/* Our threader does not run at -Og, so GCC's stays on. */
/* { dg-options "-Og -fthread-jumps -fdump-tree-ethread" } */

int twice(int x)
{
    return x + x;
}

/* { dg-final { scan-tree-dump "Function twice" ethread } } */
