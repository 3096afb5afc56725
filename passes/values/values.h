/* ranger-values: removes the checks that depend on a program's data, which no proof from its
   control flow can remove.  It has three ways to bound the data.

   1. Contents (contents.c).  What a function stores in an array of its own bounds what it loads
      from there, as in the two passes of a transform.  This needs no guard.

   2. Fast lanes (lanes.c), for loops.  In

          for (int i = 0; i < n; i++)
              out[i] = a * in[i] + b * in[i - 1];

      no check fails if (|a| + |b|) * M <= INT_MAX, where M bounds the magnitude of the elements of
      `in` (estimates.c).  A scan finds M, and a copy of the loop without checks then runs the
      iterations that were scanned (lane-guard.c).

   3. Guarded regions (regions.c), for code without a cycle.  One test of a few values, such as the
      inputs of a butterfly or a bit reader's count, stands for the many checks that follow from
      them.  If it fails, a copy of the region with its checks goes on from that place.

   A guard is sufficient, not necessary: it never traps.  Memory can change between a scan and the
   load that it stands for, so contents and scans remove only overflow checks, and scans only those
   whose result is no part of an address.  A region's guard tests the very values that are used, so
   it may stand for any check. */
#ifndef RANGER_PASSES_VALUES_VALUES_H
#define RANGER_PASSES_VALUES_VALUES_H

#include "ir/values.h"
#include "passes/pass.h"

void values_run(const pass_context *pass, const ir_value_host *host);

#endif
