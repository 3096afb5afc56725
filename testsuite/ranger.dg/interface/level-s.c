/* RVRP runs at -Os. */
/* { dg-options "-Os" } */
#include "redundant.h"

/* { dg-needs-plugin } */
/* { dg-final { scan-assembler-not "link_error" } } */
