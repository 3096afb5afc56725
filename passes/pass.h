/* What every pass gets from its host, and what it keeps from one function to the next. */
#ifndef RANGER_PASS_H
#define RANGER_PASS_H

#include "cache/calls/unit.h"
#include "ir/check.h"
#include "ir/edit.h"

/* How our ranges compare with those of GCC's own Ranger, by kind of definition. */
typedef struct comparison {
    unsigned long tighter, same, looser;
} comparison;

enum { COMPARISON_KINDS = OPCODE_COUNT + IR_SWITCH + 1 };

/* What the report counts, as X(COUNTER, words for it).  A pass calls pass_count, and needs to do no
   more. */
#define PASS_COUNTERS(X)                                                                           \
    X(COUNT_BRANCHES_FOLDED, "branches folded")                                                    \
    X(COUNT_PATHS_THREADED, "paths threaded")                                                      \
    X(COUNT_LOOPS_VERSIONED, "loops versioned")                                                    \
    X(COUNT_CHECKS_REMOVED, "checks removed")

#define COUNTER_ENUMERATOR(counter, words) counter,
typedef enum { PASS_COUNTERS(COUNTER_ENUMERATOR) PASS_COUNTER_COUNT } pass_counter;
#undef COUNTER_ENUMERATOR

typedef VECTOR(struct check_left) check_left_list;

/* What the passes have done to one function, and what they have left; see passes/report/report.h.
 */
typedef struct function_tally {
    struct report *report;
    /* See source_function in ir/source.h. */
    unsigned id;
    const char *name;
    /* Its source file, and its symbol if other object files may hold the same function. */
    const char *unit, *shared_symbol;
    source_place place;
    unsigned counts[PASS_COUNTER_COUNT];
    double seconds;
    check_left_list left;
    /* The first check that fails in every call, or null. */
    const struct finding *certain_failure;
    VECTOR(struct loop_note) loops;
} function_tally;

/* One compilation.  The host zeroes it and sets the first three fields from the arguments. */
typedef struct session {
    bool verify;
    bool limited;
    unsigned long edit_limit;

    unsigned long edits;
    unit_facts facts;
    comparison comparisons[COMPARISON_KINDS];
} session;

/* Where an instance runs in the pipeline. */
typedef enum { STAGE_EARLY, STAGE_INLINED, STAGE_BEFORE_LOOPS, STAGE_LATE, STAGE_FINAL } pass_stage;

typedef struct pass_context {
    session *unit;
    ir_function *function;
    const ir_editor *editor;
    pass_stage stage;
    /* Whether RVRP runs on this function. */
    bool has_rvrp;
    /* Whether GCC's own pass of this kind is switched off. */
    bool stands_in;
    /* The function holds facts that are dropped after this stage, so no proof can wait. */
    bool has_promises;
    /* Null without a dump. */
    FILE *dump;
    bool details;
    /* Null unless the function is to be drawn; see passes/report/graph.h. */
    const struct graph_sheet *graph;
    /* Null unless a report is wanted. */
    function_tally *tally;
    /* Set only under `compare`: what GCC's own Ranger says of NAME just before USER, or at its
       definition if USER is null. */
    range (*host_range)(ir_node *name, const ir_node *user);
} pass_context;

/* Counts one edit.  False, and the edit must not be made, once the limit is reached. */
bool pass_may_edit(const pass_context *pass);
/* Adds AMOUNT to what the report says of the function. */
void pass_count(const pass_context *pass, pass_counter counter, unsigned amount);

#endif
