/* Leaving a pass out brings back GCC's counterpart, and no other. */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-ranger-disable=rvrp -fdump-tree-evrp -fdump-tree-ethread" } */

int twice(int x)
{
    return x + x;
}

/* { dg-final { scan-tree-dump "Function twice" evrp } } */
/* { dg-final { scan-no-tree-dump ethread } } */
