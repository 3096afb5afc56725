/* What is true, and yet is not passed on to GCC, which would make worse or wrong code of it. */
#ifndef RANGER_WITHHELD_H
#define RANGER_WITHHELD_H

#include "cache/ranger.h"
#include "passes/pass.h"

/* Whether NAME steps a loop's counter.  GCC counts the rounds of a loop only while it sees that
   step, even if it is made once. */
bool withheld_step(pass_stage stage, const ir_node *name);
/* Whether NAME is returned straight from a call.  Returning a constant instead takes a frame, and
   functions that call each other last may count on taking none. */
bool withheld_result(pass_stage stage, ir_node *name);
/* By each name's id: whether its range may owe something to a check that stops the program.  With
   such a range GCC might find the result constant, and drop the check.  FUNCTION has been ordered.
 */
const bool *withheld_by_checks(ir_function *function, ranger *engine);

/* Whether NAME's one use is to be returned. */
bool name_is_only_returned(const ir_node *name);

#endif
