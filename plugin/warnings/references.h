/* What C++'s references are bound to, as ir/guesses.h shows it. */
#ifndef RANGER_REFERENCES_H
#define RANGER_REFERENCES_H

#include "plugin/warnings/bridge.h"

/* For ir_guess_reader. */
ir_reference reference_loaded(const ir_node *load);
ir_reference reference_passed(ir_function *function, const ir_reference *result, unsigned argument);

#endif
