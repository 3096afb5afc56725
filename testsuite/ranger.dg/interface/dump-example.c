/* The layout of the detailed dump.  The numbers of names and blocks are GCC 12's. */
/* { dg-do compile { target gcc==12 } } */
/* { dg-options "-O2 -fno-thread-jumps -fdump-tree-rvrp-details" } */
int f2(int x) { return x == 1 || x == 3 || x == 1; }

/* { dg-final { scan-next-line {========= BB2 =========} rvrp1 } } */
/* { dg-final { scan-next-line {     2->5  (T) x_5(D)   [1, 1][3, 3] int} rvrp1 } } */
/* { dg-final { scan-next-line {     2->3  (F) x_5(D)   [-INF, 0][2, 2][4, +INF] int} rvrp1 } } */
/* { dg-final { scan-next-line {========= BB3 =========} rvrp1 } } */
/* { dg-final { scan-next-line {   Ranges on Entry :} rvrp1 } } */
/* { dg-final { scan-next-line {     x_5(D) : [-INF, 0][2, 2][4, +INF] int} rvrp1 } } */
/* { dg-final { scan-next-line {     3->5  (T) x_5(D)   [] int} rvrp1 } } */
/* { dg-final { scan-next-line {========= BB5 =========} rvrp1 } } */
/* { dg-final { scan-next-line {     -- Ranges Defined -- :} rvrp1 } } */
/* { dg-final { scan-next-line {     iftmp.0_4  : [0, 1] int} rvrp1 } } */
/* { dg-final { scan-next-line {RVRP: Considering BB 3:  if (x_5(D) == 1)} rvrp1 } } */
/* { dg-final { scan-next-line {      Expression evaluates to range: [0, 0] _Bool} rvrp1 } } */
/* { dg-final { scan-next-line {RVRP: Branch rewritten to: if (0 != 0)} rvrp1 } } */
