/* The search for a lower bound of a polynomial, which takes out one variable after another, the one
   that changes most often first.  A way that fails is taken back, and the next is tried. */
#ifndef RANGER_SEARCH_H
#define RANGER_SEARCH_H

#include "passes/loops/scope.h"

/* Any bound is sound, but a guard is of use only if correct programs pass it. */
typedef enum {
    /* Such a program may go right up to the limit, as with an index and a size. */
    AIM_TIGHT,
    /* It stays far from the limit, as with an overflow. */
    AIM_LOOSE,
    /* The bound only has to lie in the same object. */
    AIM_EXTENT,
} search_aim;

enum { MAX_FOUND = 4 };

typedef struct search {
    version_scope *scope;
    search_aim aim;
    /* The bounds must not be negative, and go to the guard.  Otherwise the least of FOUND is one.
     */
    bool is_goal;
    /* They must be invariant in this loop; fixed if it is null. */
    const ir_loop *invariant_in;
    /* In an induction: SIGN times PHI is the value whose next one is being bounded. */
    const variable *phi;
    int sign;
    bool is_for_step;
    unsigned count;
    const poly *found[MAX_FOUND];
} search;

/* A polynomial as REST + FACTOR * V, with V to be taken to its upper end if SIDE is positive. */
typedef struct pivot {
    variable *v;
    const poly *rest, *factor;
    int side;
    ir_point point;
} pivot;

typedef struct search_mark {
    unsigned conditions, found;
} search_mark;

static inline search_mark search_save(const search *s)
{
    return (search_mark){s->scope->conditions.count, s->count};
}

/* Returns SUCCEEDED, and takes back all since MARK unless that is true. */
static inline bool search_keep(search *s, search_mark mark, bool succeeded)
{
    if (!succeeded) {
        s->scope->conditions.count = mark.conditions;
        s->count = mark.found;
    }
    return succeeded;
}

static inline const poly *pivot_with(const pivot *at, const poly *value)
{
    return poly_add(at->rest, poly_product(at->factor, value), 1);
}

/* A bound that may be too wide is left to the guard of the check's own loop, which knows more. */
bool search_may_guess(const search *s);

/* These three leave no trace if they fail. */
bool search_below(search *s, const poly *p, ir_point point);
/* Bounds the pivot by a test on the way, or for a round also by an exit. */
bool search_by_tests(search *s, const pivot *at);
/* Bounds a round by a value that falls in each, and that the loop's tests keep from going below 0.
 */
bool search_by_measure(search *s, const pivot *at);

#endif
