/* A test of what a helper or a loop makes of a number, as in `if (count_digits(n) > 4) return;`.

   Ranges cannot run such code backwards.  So it is run forwards, on the least and the greatest
   number of each length; if the test rejects both results, it is taken to reject that length. */
#ifndef RANGER_DIGITS_H
#define RANGER_DIGITS_H

#include "passes/warnings/guesses/address.h"

/* VALUES, the range of NUMBER, without its longest values in BASE, as far as they are rejected. */
range digits_admitted(viewpoint at, ir_node *number, unsigned base, range values);

#endif
