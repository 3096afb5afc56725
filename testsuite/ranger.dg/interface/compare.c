/* compare prints one table, in which the plugin knows more at least once. */
/* { dg-options "-O2 -fplugin-arg-ranger-compare" } */
#include "redundant.h"

/* { dg-prune-output "^ranger-compare: " } */
/* { dg-final { scan-messages-times "ranger-compare: definition tighter same looser" 1 } } */
/* { dg-final { scan-messages {ranger-compare: \S+ [1-9]\d* \d+ \d+\n} } } */
/* { dg-final { scan-assembler-not "link_error" } } */
