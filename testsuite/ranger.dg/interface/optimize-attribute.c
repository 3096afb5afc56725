/* The switches are read for each function. */
/* { dg-options "-O2 -fno-tree-vrp -fdump-tree-rvrp1" } */
__attribute__((optimize("tree-vrp"))) int wanted(int x) { return x / 3; }
__attribute__((optimize("O0"))) int unoptimised(int x) { return x / 5; }
__attribute__((optimize("O2", "no-tree-vrp"))) int declined(int x) { return x / 7; }
int unmarked(int x) { return x / 9; }

/* { dg-final { scan-tree-dump "Function wanted" rvrp1 } } */
/* { dg-final { scan-tree-dump-times ";; Function" 1 rvrp1 } } */
