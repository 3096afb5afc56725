/* Each instance has a line in -ftime-report. */
/* { dg-options "-O2 -ftime-report" } */
#include "redundant.h"

/* { dg-prune-output {^(Time variable|\w+ items|Extra diag|Configure with| .*:)} } */
/* { dg-final { scan-messages-times {\n +rvrp[123] +:} 3 } } */
