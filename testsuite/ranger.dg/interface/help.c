/* help lists every argument, and the compile goes on. */
/* { dg-options "-O2 -fplugin-arg-ranger-help" } */
#include "redundant.h"

/* { dg-prune-output {^(Ranger.s arguments|  [a-z]+)} } */
/* { dg-final { scan-messages-times {\n  (help|disable=|builtin=|dump=|verify|compare|explain=|limit=)} 8 } } */
/* { dg-final { scan-assembler-not "link_error" } } */
