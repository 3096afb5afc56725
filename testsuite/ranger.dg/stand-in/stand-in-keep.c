/* With builtin=keep they do. */
/* { dg-options "-O2 -fplugin-arg-ranger-builtin=keep -fdump-tree-evrp -fdump-tree-ethread -fdump-tree-rvrp1" } */

int twice(int x)
{
    return x + x;
}

/* { dg-final { scan-tree-dump "Function twice" evrp } } */
/* { dg-final { scan-tree-dump "Function twice" ethread } } */
/* { dg-final { scan-tree-dump "Function twice" rvrp1 } } */
