/* Runs the loop pass on the in-memory host.

   The host changes nothing: it lists the edits that the pass asks for, and loop-replay.h compares
   them with runs of the function.  Every loop is hot and small, so no guard is refused for its
   cost.  No load faults, and any store may alias any load. */
#ifndef RANGER_LOOP_HOST_H
#define RANGER_LOOP_HOST_H

#include "ir/loop.h"
#include "testsuite/unit/host.h"

typedef enum {
    /* A guard is put before LOOP.  Later edits within LOOP reach only its fast version. */
    LOOP_EDIT_GUARD,
    /* EDGE is never taken. */
    LOOP_EDIT_DROP_EDGE,
    /* The arithmetic NAME loses its overflow check. */
    LOOP_EDIT_DROP_OVERFLOW_CHECK,
    /* NAME equals VALUE along EDGE. */
    LOOP_EDIT_EXIT_VALUE,
    /* LOOP takes its latch at most BOUND times for each entry. */
    LOOP_EDIT_LATCH_BOUND,
} loop_edit_kind;

typedef struct loop_edit {
    loop_edit_kind kind;
    /* Where it applies: the loop's header, the edge's source or the name's block. */
    const host_block *block;
    const ir_loop *loop;
    loop_rewrite guard;
    const host_edge *edge;
    const host_value *name;
    const ir_expr *value;
    uint64_t bound;
} loop_edit;

typedef struct loop_trial {
    host_function function;
    ir_function view;
    const char *script;
    bool may_predicate;
    ir_loop_list loops;
    /* In the order in which the pass made them. */
    VECTOR(loop_edit) edits;
} loop_trial;

/* Reads SCRIPT (see script.h) and runs the pass.  Unless MAY_PREDICATE, a check may not fail ahead
   of its iteration, so it can go only by versioning.  TRIAL must not be moved. */
void loop_trial_begin(loop_trial *trial, const char *script, unsigned int_bits, bool may_predicate);
void loop_trial_end(loop_trial *trial);

bool host_loop_has(const ir_loop *loop, const host_block *block);
/* Whether EDGE is the way that a `check` fails. */
bool host_edge_fails(const host_edge *edge);
/* The address and the size in bytes of a load or a store. */
const host_value *host_access_address(const host_value *access);
unsigned host_access_size(const host_value *access);

#endif
