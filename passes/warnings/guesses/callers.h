/* A function as one of its callers runs it.  A helper can then be judged with that call's buffer
   and numbers, and with the arguments that point into one object, whether or not GCC inlines it. */
#ifndef RANGER_CALLERS_H
#define RANGER_CALLERS_H

#include "cache/ranger.h"
#include "ir/guesses.h"

typedef enum {
    CALLERS_NONE,
    /* Those that pass two pointers into one object, or one into a static variable. */
    CALLERS_WITH_ALIASES,
    CALLERS_ALL,
} caller_choice;

/* ENGINE is new, and works on a new view whose parameters have the arguments of CALL.  Returns
   whether to stop. */
typedef bool (*caller_visitor)(ranger *engine, ir_function *function, const ir_node *call,
                               void *data);

/* Whether VISIT has stopped at one of FUNCTION's first few callers. */
bool callers_visit(ir_function *function, caller_choice choice, caller_visitor visit, void *data);

#endif
