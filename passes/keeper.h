/* Keeps the overflow checks that an edit would let the host drop.

   To GCC such a check is pure arithmetic: it goes when its value is unused, and sinks to the uses
   that are left.  A pass tells the keeper each use that it takes away.  The keeper follows them
   back, and names every check that may fail and is no longer held in place by another use. */
#ifndef RANGER_KEEPER_H
#define RANGER_KEEPER_H

#include "cache/ranger.h"
#include "ir/check.h"

typedef VECTOR(ir_node *) node_list;

/* Starts zeroed but for the first two fields.  It does nothing in a function without such checks.
 */
typedef struct keeper {
    ir_function *function;
    ranger *engine;

    /* Each name's uses, the operands that are lost, and the names that are to be kept. */
    map uses, lost, kept, removed, rests_on_check;
    VECTOR(struct use) pending;
    bool has_uses, has_lost_unnamed;
    /* After keeper_finish: what to pass to the editor's keep. */
    node_list checks;
} keeper;

void keeper_lose_operand(keeper *self, ir_node *user, unsigned index);
/* A branch that is folded, on some path or on all, or a call that is deleted. */
void keeper_lose_statement(keeper *self, ir_node *user);
/* Every use of NAME. */
void keeper_lose_name(keeper *self, ir_node *name);
/* Everything that only a way along EDGE uses. */
void keeper_lose_edge(keeper *self, ir_edge *edge);
/* Keeps CHECK, because something is concluded from its having passed. */
void keeper_rely_on(keeper *self, ir_node *check);
/* Keeps CHECK unless nothing reads it, in which case the host would drop it in any event. */
void keeper_pin_if_used(keeper *self, ir_node *check);
/* CHECK becomes plain arithmetic, which holds its operands only while it is used. */
void keeper_let_go(keeper *self, const ir_node *check);
/* Whether a use that is not lost makes the host compute NAME on every way to BLOCK. */
bool keeper_is_held(keeper *self, ir_node *name, const ir_block *block);
/* Asks its last questions, and fills in the checks. */
void keeper_finish(keeper *self);

/* Whether NAME's range may owe something to a check that stops the program.  The host must not be
   told such a range, or it would take uses away by itself. */
bool keeper_hides_range(keeper *self, const ir_node *name);

#endif
