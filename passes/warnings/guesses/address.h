/* Pointers as a base plus a linear offset, and the room left in the object that they point into. */
#ifndef RANGER_ADDRESS_H
#define RANGER_ADDRESS_H

#include "gori/relations/linear.h"
#include "gori/relations/summary.h"
#include "ir/guesses.h"
#include "range-ops/format.h"

typedef struct address {
    /* The pointer that it is computed from; null if it lies in OBJECT. */
    ir_node *root;
    ir_object object;
    /* Invalid if it is unknown. */
    linear offset;
    /* The member or row that it lies in, unless PART_SIZE is SIZE_UNKNOWN. */
    linear part_start;
    int64_t part_size;
} address;

/* A program point, and the query to ask there. */
typedef struct viewpoint {
    range_query *query;
    ir_point point;
} viewpoint;

static inline viewpoint viewpoint_before(range_query *query, const ir_node *node)
{
    viewpoint at = {query, ir_before(node)};
    return at;
}

static inline const struct ir_guess_reader *guess_reader(viewpoint at)
{
    return at.point.block->function->guesses;
}

void address_of_pointer(viewpoint at, ir_node *pointer, address *result);
/* Returns the size of the access, or SIZE_UNKNOWN; then RESULT is not set. */
int64_t address_of_access(viewpoint at, const ir_node *access, address *result);
/* The same for an address that the host has described. */
void address_of_step(viewpoint at, const ir_address *step, address *result);
/* Null unless ROOT is a call or a parameter of which something is known. */
const referent *address_referent(viewpoint at, ir_node *root);
bool address_shares_base(const address *a, const address *b);

/* VALUE, which may be null, as a linear form. */
linear form_of_value(viewpoint at, ir_node *value);
/* VALUE as a form, supposing that nothing wraps around.  A pointer counts as its address's form. */
linear form_of_offset(viewpoint at, ir_node *value);
/* The offset plus the root, if there is one; so the bases cancel in a difference. */
linear address_as_form(const address *place);
linear form_of_number(num value);
/* NAME itself, whatever its definition. */
linear form_of_name(ir_node *name);
linear form_sum(linear a, const linear *b, num factor);
/* From -UNBOUNDED to UNBOUNDED for a form that is invalid. */
interval form_bounds(viewpoint at, const linear *form);
/* The same for an offset, which may be a negative number in an unsigned type. */
interval offset_bounds(viewpoint at, const linear *offset);

static inline linear no_form(void)
{
    return (linear){.invalid = true};
}

/* INT_MAX and PTRDIFF_MAX on the target. */
static inline num largest_int(const ir_function *function)
{
    return ((num)1 << (function->int_precision - 1)) - 1;
}

static inline num largest_object(const ir_function *function)
{
    return ((num)1 << (function->pointer_precision - 1)) - 1;
}

/* A size or a distance. */
typedef struct byte_count {
    interval bounds;
    /* May be invalid. */
    linear exact;
} byte_count;

static inline byte_count unknown_room(void)
{
    return (byte_count){{0, UNBOUNDED}, no_form()};
}

/* The bytes from START to the end of its object; with WITHIN_PART, to the declared end of its
   member or array row.  BOUNDS.HIGH is UNBOUNDED if no end is known, and BOUNDS.LOW is 0 unless the
   offset is known to stay inside. */
byte_count address_room(viewpoint at, const address *start, bool within_part);

#endif
