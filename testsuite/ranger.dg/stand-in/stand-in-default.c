/* GCC's VRP passes and backward threaders do not run. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-evrp -fdump-tree-vrp -fdump-tree-ethread -fdump-tree-thread" } */
/* { dg-additional-options "-fdump-tree-threadfull" { target gcc>=12 } } */

int twice(int x)
{
    return x + x;
}

/* { dg-final { scan-no-tree-dump evrp } } */
/* { dg-final { scan-no-tree-dump vrp } } */
/* { dg-final { scan-no-tree-dump ethread } } */
/* { dg-final { scan-no-tree-dump threadfull } } */
/* { dg-final { scan-no-tree-dump thread } } */
