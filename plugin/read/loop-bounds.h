/* The bounds that GCC records for loops.  It derives them from undefined behaviour too, so they are
   not used where they could decide a check that is there to catch that behaviour. */
#ifndef RANGER_LOOP_BOUNDS_H
#define RANGER_LOOP_BOUNDS_H

#include "plugin/read/view.h"

/* See ir_reader::latch_bound. */
num latch_bound(const ir_block *header);

#endif
