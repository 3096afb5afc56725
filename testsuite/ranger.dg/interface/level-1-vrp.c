/* -ftree-vrp turns RVRP on at -O1. */
/* { dg-options "-O1 -ftree-vrp" } */
#include "redundant.h"

/* { dg-needs-plugin } */
/* { dg-final { scan-assembler-not "link_error" } } */
