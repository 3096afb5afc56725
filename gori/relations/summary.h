/* What a call is known to do, whether from its callee's body or from the C standard. */
#ifndef RANGER_SUMMARY_H
#define RANGER_SUMMARY_H

#include "ir/memory.h"

enum { MAX_RESULT_BOUNDS = 4, MAX_OUTPUTS = 4 };

/* The result is at least (SIDE 1) or at most (SIDE -1) the sum of GAP and the arguments whose bits
   are set in ARGUMENTS. */
typedef struct result_bound {
    int side, gap;
    unsigned arguments;
    /* The bound holds only if the result is not negative, or for a pointer, not null. */
    bool only_on_success;
    /* If set, the callee converts the argument to the type of this range. */
    range parameter;
} result_bound;

/* What a pointer argument points at once the call has returned. */
typedef struct output {
    pointee place;
    range values;
    /* It may also be what it was before the call. */
    bool may_be_unchanged;
} output;

/* What other functions show of a pointer that a call returns or a parameter receives. */
typedef struct referent {
    /* The lengths of the constant strings that it points at, if it points at nothing else. */
    bool is_literal;
    interval length;
    /* The most bytes from the pointer to the end of its object; 0 if that is unknown. */
    num room;
    /* The string is supposed to be empty on entry, to find out how much is appended to it. */
    bool starts_empty;
    /* Its address in terms of an argument, another parameter or an object; or null. */
    const struct ir_address *place;
} referent;

typedef struct call_summary {
    /* Null if nothing is known. */
    range result;
    unsigned bound_count, output_count;
    result_bound bounds[MAX_RESULT_BOUNDS];
    output outputs[MAX_OUTPUTS];
    /* An earlier call that has the same result, or null. */
    struct ir_node *same_as;
    referent target;
    /* See passes/warnings/guesses/admitted.h. */
    const struct admission *admissions;
} call_summary;

/* The least result that counts as a success. */
static inline num least_success(const range_type *type)
{
    return type->kind == TYPE_POINTER;
}

#endif
