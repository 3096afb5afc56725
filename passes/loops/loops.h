/* ranger-loops: finds the trip count of each exit of a loop, and replaces the loop's checks by one
   guard before it.

   With `int v[1000]` and -fsanitize=bounds, take

       for (int i = 0; i < n; i++) {
           if (v[i] == stop)
               break;
           v[i] = 0;
       }

   By now GCC tests `n > 0` before the loop and `i + 1 < n` at its end.  One check of `i` is left.
   The quotations are from the pass's dump with -details, without the suffixes of SSA names.

   1. Exits (forms.c, exits.c).  `i` is an induction variable, 0 + 1 * I, where I is the iteration
      number.  The dump calls an iteration a round.

          Exit 3->5: data-dependent
          Exit 4->5: computable, taken in round n - 1

   2. Trip counts (counts.c).  GCC is told the most times that the latch can be taken.  An exit
      that another always precedes would be removed here.

          The loop at BB 3 goes round at most 2147483646 times

   3. Bounds (conditions.c, bounds.c, limits.c).  The check needs `i >= 0`, which the ranger proves,
      and `999 - i >= 0`.  That is least in the last iteration, so the search puts in n - 1 for I.

          Guard needs -n + 1000 >= 0

   4. Guard (version.c, profit.c, guard.c).  If the saving is worth a copy of the loop, the
      conditions become code that cannot overflow or fault.

   5. Rewrite (loops.c, and the host).  The original loop becomes the fast version.

          if (1000 >= (long)n)
              the loop without the check
          else
              a copy of the loop, with the check

   The guard is sufficient, not necessary: with n = 2000 the loop may still break in time.  So a
   false guard selects the slow version, and does not trap.

   There are two variants.  A loop without side effects, whose exits are all computable, is
   predicated: the guard itself fails if a check would, and there is no copy (counts.c).  A loop
   that tests for its first or last iterations is split, and its middle runs without those tests
   (split.c).  Where checks must stay, the pass may just hoist the sizes that they load. */
#ifndef RANGER_PASSES_LOOPS_LOOPS_H
#define RANGER_PASSES_LOOPS_LOOPS_H

#include "ir/loop.h"
#include "passes/pass.h"

void loops_run(const pass_context *pass, const ir_loop_host *host);

#endif
