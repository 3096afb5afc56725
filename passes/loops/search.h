/* The search for an invariant lower bound of a polynomial.  It eliminates one variable after
   another, the one that changes most often first, and backtracks when a rule fails.
   passes/loops/bounds.c has a worked example. */
#ifndef RANGER_SEARCH_H
#define RANGER_SEARCH_H

#include "passes/loops/scope.h"

/* How precise the bound must be.  Any bound is sound, but a guard is of use only if correct
   programs pass it. */
typedef enum {
    /* A correct program may go right up to the limit, as with an index and a size. */
    AIM_TIGHT,
    /* A correct program stays far from the limit, as with an overflow. */
    AIM_LOOSE,
    /* The bound is for an alias test, so it only has to stay near the accessed object. */
    AIM_EXTENT,
} search_aim;

enum { MAX_FOUND = 4 };

typedef struct search {
    version_scope *scope;
    search_aim aim;
    /* If set, each bound becomes a condition `bound >= 0` of the guard.  Otherwise the bounds are
       collected in FOUND, and their minimum is the result. */
    bool is_goal;
    /* The bounds must be invariant in this loop, or fixed if it is null. */
    const ir_loop *invariant_in;
    /* In a proof by induction: the search bounds the next value of SIGN times PHI. */
    const variable *phi;
    int sign;
    bool is_for_step;
    unsigned count;
    const poly *found[MAX_FOUND];
} search;

/* A polynomial as REST + FACTOR * V, where V is to be replaced by its upper bound if SIDE is
   positive, and otherwise by its lower bound. */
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

/* Returns SUCCEEDED.  If that is false, first undoes everything since MARK. */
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

/* Whether imprecise rules may be used.  For a tight goal, only the guard of the check's own loop
   uses them: an outer loop's guard knows less, and would fail too often. */
bool search_may_guess(const search *s);

/* These three add no condition and no bound if they fail. */
bool search_below(search *s, const poly *p, ir_point point);
/* Bounds the pivot by a dominating branch, or an iteration number also by a computable exit. */
bool search_by_tests(search *s, const pivot *at);
/* Bounds an iteration number by a ranking function: a value that decreases in each iteration, and
   that the loop's tests keep from going below 0. */
bool search_by_measure(search *s, const pivot *at);

#endif
