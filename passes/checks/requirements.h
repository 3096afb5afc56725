/* What must hold for a check to pass, in one form for every kind of check, and proofs that it does.

   The forms are over the check's own operands; gori/relations/expand.h substitutes their
   definitions. */
#ifndef RANGER_REQUIREMENTS_H
#define RANGER_REQUIREMENTS_H

#include "cache/ranger.h"
#include "gori/relations/linear.h"
#include "gori/relations/outcome.h"
#include "ir/check.h"

typedef enum {
    /* FORM is not negative. */
    REQUIRE_NONNEGATIVE,
    /* FORM is not zero. */
    REQUIRE_NONZERO,
    /* The exact product of TEST's first two operands is a value of TYPE. */
    REQUIRE_PRODUCT_FITS,
    /* The truth value TEST is OUTCOME.  For a test that has no linear form. */
    REQUIRE_OUTCOME,
    /* The operation TEST does not overflow.  For one that is neither linear nor a product. */
    REQUIRE_NO_OVERFLOW,
} requirement_kind;

typedef struct requirement {
    requirement_kind kind;
    /* Where it comes from: the check's node, or for a branch one of the tests that it combines. */
    ir_node *test;
    bool outcome;
    const range_type *type;
    linear form;
} requirement;

enum { MAX_REQUIREMENTS = 2 * MAX_OUTCOME_PARTS };

/* The check passes if all of them hold just before it. */
typedef struct requirement_list {
    unsigned count;
    requirement items[MAX_REQUIREMENTS];
} requirement_list;

const char *check_kind_name(check_kind kind);
/* False if the check's condition is not known. */
bool requirements_of(const ir_check *check, requirement_list *list);
/* Lists requirements that all hold if and only if TEST has OUTCOME.  TEST is a branch, or an
   operation that gives a truth value. */
void requirements_of_outcome(ir_node *test, bool outcome, requirement_list *list);
/* False if it could not be proved. */
bool requirement_holds(ranger *engine, const requirement *wanted, ir_point point);
/* Lists the requirements that cannot be proved, so none if the check cannot fail.  False if the
   check's condition is not known. */
bool requirements_unproved(ranger *engine, const ir_check *check, requirement_list *list);
/* Whether the operation NODE checks for overflow, and its operands' ranges allow one. */
bool check_may_fail(ranger *engine, const ir_node *node);

#endif
