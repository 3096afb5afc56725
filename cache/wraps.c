/* Proves that wrapping arithmetic does not wrap, where each operation rests on the others.

   In `while (n - i >= 3) i += 3` the test means what it says only if `n - i` has not wrapped, which
   follows from the test in the iteration before.  So all operations are guessed to be exact, and
   each is proved from the guesses, which speak only of what ran before it.  Those that fail are
   dropped, until the rest confirm each other.  Ranges never see a guess. */
#include "cache/solver.h"
#include "gori/relations/expand.h"
#include "gori/sites.h"

enum { MAX_GUESSES = 64, MAX_PASSES = 5 };

static const proof_budget budget = {.steps = 48, .depth = 8, .reach = 12, .splits = true};

typedef struct guessing {
    range_query query;
    ranger *engine;
    unsigned count;
    ir_node *guesses[MAX_GUESSES];
} guessing;

static range guessing_at(range_query *query, ir_node *value, ir_point point)
{
    return flow_at(((guessing *)query)->engine, value, point);
}

static bool guessing_is_settled(const range_query *query)
{
    return solver_is_settled(((const guessing *)query)->engine);
}

static bool may_wrap(ranger *self, ir_node *node)
{
    linear step;
    interval bounds;
    const range_type *type = node->op.type;
    return node->kind == IR_OPERATION && type->kind == TYPE_INTEGER &&
           !expand_step_is_exact(node) && expand_step(node, &step) &&
           linear_bounds(&self->query, &step, ir_before(node), &bounds) &&
           (bounds.low < type->min || bounds.high > type->max);
}

static void guess(guessing *g, ir_node *node)
{
    if (g->count < MAX_GUESSES && !(node->flags & (IR_GUESSED_EXACT | IR_EXACT)) &&
        may_wrap(g->engine, node)) {
        node->flags |= IR_GUESSED_EXACT;
        g->guesses[g->count++] = node;
    }
}

/* Takes the operations that tests depend on, directly or through a PHI. */
static void make_guesses(guessing *g)
{
    const ir_function *function = g->engine->function;
    for (unsigned i = 0; i < function->block_count; i++) {
        for (ir_node *node = function->ordered[i]->first; node; node = node->next) {
            if (!sites_end(node))
                continue;
            guess(g, node);
            for (unsigned k = 0; node->kind == IR_PHI && k < node->arity; k++)
                guess(g, node->operands[k]);
        }
    }
}

static bool is_confirmed(guard_store *store, ir_node *node)
{
    linear step, room;
    expand_step(node, &step);
    for (int sign = 1; sign >= -1; sign -= 2) {
        linear_set(&room, sign > 0 ? -node->op.type->min : node->op.type->max);
        linear_add(&room, &step, sign);
        if (!prove_nonnegative(store, &budget, &room, ir_before(node), NULL))
            return false;
    }
    return true;
}

/* Drops the guesses that cannot be proved.  True if none was dropped. */
static bool confirm_guesses(guessing *g)
{
    ranger *self = g->engine;
    guard_store store = {.query = &g->query};
    unsigned count = g->count;
    g->count = 0;
    for (unsigned i = 0; i < count; i++) {
        ir_node *node = g->guesses[i];
        bool holds = false;
        self->steps_left += self->steps_per_query;
        do
            holds = is_confirmed(&store, node);
        while (solver_must_retry(self));
        if (holds) {
            g->guesses[g->count++] = node;
        } else {
            node->flags &= ~IR_GUESSED_EXACT;
            store = (guard_store){.query = &g->query};
        }
    }
    return g->count == count;
}

bool ranger_settle_wraps(ranger *self)
{
    guessing g = {{guessing_at, guessing_is_settled, .takes_guesses = true}, .engine = self};
    ranger_prepare(self);
    do
        make_guesses(&g);
    while (solver_must_retry(self));
    bool are_confirmed = false;
    for (unsigned pass = 0; pass < MAX_PASSES && !are_confirmed; pass++)
        are_confirmed = confirm_guesses(&g);
    for (unsigned i = 0; i < g.count; i++)
        g.guesses[i]->flags ^= IR_GUESSED_EXACT | (are_confirmed ? IR_EXACT : 0);
    if (!are_confirmed || !g.count)
        return false;
    self->guards = (guard_store){.query = &self->query};
    return true;
}
