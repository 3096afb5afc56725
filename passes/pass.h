/* What every pass gets from its host, and what it keeps from one function to the next. */
#ifndef RANGER_PASS_H
#define RANGER_PASS_H

#include "cache/unit.h"
#include "ir/edit.h"

/* How our answers compare with those of the host's own analysis, by kind of definition. */
typedef struct comparison {
    unsigned long tighter, same, looser;
} comparison;

enum { COMPARISON_KINDS = OPCODE_COUNT + IR_SWITCH + 1 };

/* One compilation.  The host zeroes it and sets the first three fields from the arguments. */
typedef struct session {
    bool verify;
    bool limited;
    unsigned long edit_limit;

    unsigned long edits;
    unit_facts facts;
    comparison comparisons[COMPARISON_KINDS];
} session;

/* Where an instance stands in the pipeline. */
typedef enum { STAGE_EARLY, STAGE_INLINED, STAGE_LATE } pass_stage;

typedef struct pass_context {
    session *unit;
    ir_function *function;
    const ir_editor *editor;
    pass_stage stage;
    /* Null without a dump. */
    FILE *dump;
    bool details;
    /* Set only under `compare`: what the host's own analysis says of NAME just before USER, or
       at its definition if USER is null. */
    range (*host_range)(ir_node *name, const ir_node *user);
} pass_context;

/* Counts one edit.  False, and the edit must not be made, once the limit is reached. */
bool pass_may_edit(const pass_context *pass);

#endif
