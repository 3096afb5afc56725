/* Finds the run-time checks in GIMPLE, for ir/check.h. */
#ifndef RANGER_PLUGIN_READ_CHECKS_H
#define RANGER_PLUGIN_READ_CHECKS_H

#include "plugin/read/view.h"

extern const ir_check_reader gimple_checks;

/* Whether STATEMENT is signed arithmetic that a sanitizer or -ftrapv checks, and has a result. */
bool checks_overflow(const gimple *statement);
/* See ir_function::survives_faults. */
bool faults_are_survived();
/* Appends what holds after CALL, which is to .UBSAN_BOUNDS. */
void assume_in_bounds(const ir_node *call);

/* The indices of a fortified call's length and object-size arguments, or -1 where it has none. */
struct fortified {
    int length, size;
};

fortified fortified_arguments(const gcall *call);

#endif
