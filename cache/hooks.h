/* How a client adds knowledge of its own to a ranger.

   The engine believes what a hook says.  Only the warnings install hooks, and theirs may be wrong,
   so a ranger that has them must never decide an edit. */
#ifndef RANGER_HOOKS_H
#define RANGER_HOOKS_H

#include "cache/ranger.h"
#include "ir/memory.h"

struct fact_rule;
struct printf_reader;

/* Every member must be set. */
typedef struct ranger_hooks {
    /* Replace the engine's rules (cache/engine.h).  The second may return null, for no rule. */
    const struct fact_rule *call_rule;
    const struct fact_rule *(*parameter_rule)(const ranger *self);
    /* May set the summary of a call whose callee is defined in this compilation. */
    void (*summarize_call)(ranger *self, ir_node *call);
    /* The values that are ever stored in the file-local PLACE that LOAD reads. */
    range (*stored_values)(ranger *self, const ir_node *load, const ir_place *place);
    /* Each returns a part of VALUES, which is what the engine has found by itself. */
    range (*narrow_load)(ranger *self, const ir_node *load, range values);
    range (*narrow_at)(ranger *self, ir_node *name, ir_point point, range values);
    /* Finds the formats and the strings' lengths for the result of sprintf and its kin. */
    const struct printf_reader *printf_reader;
} ranger_hooks;

/* Sound extra work, which pays only on code that GCC has not optimised yet. */
typedef struct ranger_options {
    /* Searches memory for every load, and not only for those that a test depends on. */
    bool follows_every_load;
    /* Records that a load equals a stored constant, as it does for a stored name. */
    bool equates_loads_with_constants;
    /* When widening, treats a multiplication or a left shift as an induction variable's step. */
    bool widens_geometric_steps;
} ranger_options;

/* Both come before the first query.  STATE is for the hooks' own use. */
void ranger_set_hooks(ranger *self, const ranger_hooks *hooks, void *state);
void ranger_set_options(ranger *self, ranger_options options);

#endif
