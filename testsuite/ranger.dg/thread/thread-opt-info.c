/* -fopt-info names the line of a threaded test. */
/* { dg-options "-O2 -fopt-info-optimized" } */
/* { dg-without-gcc-threads } */
/* { dg-prune-output ": optimized: " } */
#include "flag.h"

/* { dg-final { scan-messages {flag.h:12:\d+: optimized: jump threaded} } } */
