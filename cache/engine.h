/* The ranger's state, and the functions that the files under cache/ share. */
#ifndef RANGER_ENGINE_H
#define RANGER_ENGINE_H

#include "cache/calls/unit.h"
#include "cache/hooks.h"
#include "gori/chain.h"
#include "gori/induction/residue.h"
#include "gori/relations/prove.h"
#include "ir/memory.h"
#include "ir/program.h"

typedef enum {
    FACT_UNSEEN,
    FACT_FINAL,
    /* Depends on the guess at some open join, and is forgotten when that changes. */
    FACT_TENTATIVE,
    /* A join under evaluation; its value is the current guess. */
    FACT_OPEN,
    /* Waits on the work stack for a fact that was beyond the depth limit. */
    FACT_WAITING,
} fact_state;

typedef struct fact fact;

/* How a kind of fact is worked out. */
typedef struct fact_rule {
    range (*compute)(ranger *self, fact *f);
    /* Whether a cycle may pass through it.  Every cycle must pass through some join. */
    bool is_join;
    /* Optional, for a join: tightens the solution of its cycle. */
    range (*tighten)(ranger *self, fact *f);
} fact_rule;

/* One cached range: that of NAME at its definition, or at the start of BLOCK if that is set.  A
   fact about memory has neither. */
struct fact {
    range value;
    /* The range to use if it cannot be evaluated. */
    range unknown;
    const fact_rule *rule;
    ir_node *name;
    ir_block *block;
    /* For an open join: the value that results from its current guess. */
    range outcome;
    /* An index, from 1, into the stack of open joins.  For an open fact it is its own, and for a
       tentative one that of the outermost join that it depends on. */
    unsigned level;
    fact_state state : 8;
    /* For an open join: whether the guess has been used, and how often it has had to grow. */
    bool is_used;
    unsigned char growths;
};

typedef struct name_state {
    fact definition;
    /* A memo of the last lookups whose results were final. */
    const ir_block *last_block;
    ir_point last_point;
    range at_last_block, at_last_point;
    /* Set for an induction variable whose stride known bits cannot express. */
    const progression *steps;
    struct memory_search *search, *search_if_set;
    /* Whether the full search for a proof has been spent on this comparison. */
    bool is_sharpened;
    /* Whether cache/memory/repeats.c has looked at the loads that it is computed from. */
    bool is_resolved;
} name_state;

typedef VECTOR(fact *) fact_list;

enum { MAX_THRESHOLDS = 24 };

typedef struct threshold_list {
    unsigned count;
    num values[MAX_THRESHOLDS];
} threshold_list;

struct ranger {
    range_query query;
    ir_function *function;
    ranger_effort effort;
    unit_facts *unit;
    /* Null unless the ranger serves a warning. */
    const ranger_hooks *hooks;
    void *hook_state;
    ranger_options options;
    guard_store guards;
    /* Facts at the starts of blocks, by name and block. */
    map flow;
    bool is_indexed;
    unsigned long unindexed_steps;
    long table_elements_read;
    /* For cache/memory/repeats.c: the address of each access, and the loads that it has found. */
    map addresses;
    node_list repeats;

    /* See cache/solver.h. */
    fact_list open, tentative, waiting;
    unsigned lowest_level;
    /* The block whose assumptions are being applied, if any. */
    const ir_block *assuming_in;
    /* How many solutions are being tightened, and the facts that were computed from them meanwhile,
       which are forgotten if the tightening succeeds. */
    unsigned tightenings;
    fact_list premature;
    unsigned depth, depth_limit;
    long steps_left;
    unsigned steps_per_query;
    bool is_halted, ran_out;
    fact *too_deep;
    /* Widening thresholds, from the conditions in the cycles being solved: those of == and !=, and
       all of them. */
    threshold_list *exact_thresholds, *thresholds;
};

static inline name_state *state_of(ranger *self, ir_node *name)
{
    if (!name->state) {
        static const name_state blank;
        name->state = ARENA_COPY(ir_arena(self->function), &blank);
        name->state->definition.name = name;
    }
    return name->state;
}

/* The orders in which A and B may stand, by their ranges alone. */
static inline relation order_by_ranges(const ir_node *a, range of_a, const ir_node *b, range of_b)
{
    relation possible = range_order(of_a, of_b);
    return a == b && ir_is_stable_name(a) ? possible & (REL_EQ | REL_UNORDERED) : possible;
}

static inline truth truth_of(relation asked, relation possible)
{
    if (!(possible & ~asked))
        return TRUTH_TRUE;
    return possible & asked ? TRUTH_UNKNOWN : TRUTH_FALSE;
}

/* cache/define.c: the range of a value where it is defined. */
range define_value(ranger *self, ir_node *value);
/* The result of an operation or a branch on these operands. */
range define_fold(const ir_node *node, const range *operands);

/* cache/flow.c: the range of a value further on. */
range flow_at(ranger *self, ir_node *value, ir_point point);

/* cache/memory/memory.c and cache/memory/tables.c */
extern const fact_rule load_rule;
range table_values(ranger *self, const ir_node *load, const ir_place *place);
/* The same for a place that has contents, with these ranges for its indices. */
range table_values_at(ranger *self, const ir_node *load, const ir_place *place,
                      const range *indices);
/* The values that have been stored where LOAD reads a local object.  An uninitialised element may
   hold others, and programs do copy or mask such elements.  So this may only decide branches. */
range memory_if_set(ranger *self, ir_node *load);
/* The values that the function may have stored in STORE's place when it reaches EXIT.  Sets
 *UNCHANGED if it may have stored nothing. */
range memory_at_return(ranger *self, const ir_node *store, const ir_node *exit, bool *unchanged);

/* cache/memory/repeats.c: sets SAME_AS in the loads that USER is computed from. */
void memory_find_repeats(ranger *self, const ir_node *user);

/* cache/calls/calls.c */
extern const fact_rule call_rule, parameter_rule;
const call_summary *calls_summary(ranger *self, ir_node *call);

/* cache/calls/summarize.c: false if nothing is known.  Like ranger_summarize, it comes after the
   walk over all blocks. */
bool summary_of_function(ranger *self, call_summary *summary);

/* cache/ranger.c: more top-level queries.  Like the public ones, they must not be called while a
   fact is being evaluated. */
bool ranger_proves(ranger *self, const linear *form, ir_point point, const constraint *given);
bool ranger_excludes(ranger *self, ir_node *value, range values, ir_point point);
range ranger_stored_at_return(ranger *self, const ir_node *store, const ir_node *exit,
                              bool *unchanged);

/* cache/refute.c */
bool refute_edge(ranger *self, ir_edge *edge, const proof_budget *budget);

/* cache/ties.c: CHAIN is that of the edge's condition. */
bool ties_refute(ranger *self, ir_edge *edge, const name_list *chain);

/* cache/relate.c: orders between values, and what they add to ranges. */
relation relate_order(ranger *self, ir_node *a, relation asked, ir_node *b, ir_point point,
                      ranger_effort effort);
bool relate_proves(ranger *self, const linear *form, ir_point point, const constraint *given);
/* Each narrows RESULT, the range of NODE. */
range relate_comparison(ranger *self, ir_node *node, range result, ranger_effort effort);
range relate_borrow(ranger *self, ir_node *node, range result);
range relate_equal_operands(ranger *self, ir_node *node, ir_point point, range result);
range relate_reals(ranger *self, ir_node *node, range result);
range relate_quotient(ranger *self, ir_node *node, const range *operands, range result);
range relate_difference(ranger *self, ir_node *node, const range *operands, range result);

#endif
