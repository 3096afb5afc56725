/* C++'s std::min, std::max and std::clamp, which take and return references. */
#ifndef RANGER_SELECTORS_H
#define RANGER_SELECTORS_H

#include "cache/ranger.h"
#include "ir/guesses.h"

/* Whether LOAD reads the result of one of them. */
bool is_selected(const ir_node *load);
/* If so, the values that it can read; otherwise any value. */
range selected_values(ranger *self, const ir_node *load);

#endif
