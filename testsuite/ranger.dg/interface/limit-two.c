/* The limit counts edits over all functions and all instances. */
/* { dg-options "-O2 -fplugin-arg-ranger-limit=2 -fdump-tree-rvrp-details" } */
int tenth(unsigned char c) { return c / 10; }
int triple(unsigned char c) { return c * 3; }
int square(unsigned char c) { return c * c; }

/* { dg-final { scan-tree-dump-times {RVRP: (Considering|Global range)} 2 rvrp } } */
