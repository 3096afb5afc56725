/* The parts from which guards and the copies behind them are built. */
#ifndef RANGER_PLUGIN_EDIT_VERSIONING_H
#define RANGER_PLUGIN_EDIT_VERSIONING_H

#include "plugin/edit/emit.h"

/* For the profile: a guard fails once in this many entries, and a border gets the same share. */
const int RARELY = 64;

profile_probability one_in(unsigned count);
void append(basic_block block, gimple_seq code);
basic_block preheader_of(class loop *target);
/* Computes VALUE at the end of TARGET's preheader. */
tree value_before(class loop *target, const ir_expr *value, tree type);

right_side is_nonzero(tree value);
/* Computes the operands of CONDITION at the end of BLOCK.  If IS_HIDDEN, GCC learns nothing from
   the outcome; see has_overflow_checks in ir/loop.h. */
right_side emit_test(basic_block block, const ir_expr *condition, bool is_hidden);
/* Ends BLOCK, which has one successor, with a test.  Returns the edge to TARGET that is taken if
   the test fails. */
edge add_branch(basic_block block, const right_side &test, basic_block target,
                profile_probability failing);
/* A block on the edge WAY into a header, where other edges can bring their own state. */
basic_block add_junction(edge way);
/* loop-editor.cc: appends PLAN's steps to its loop's preheader.  A false test goes to FALLBACK. */
void emit_guard(const loop_rewrite *plan, basic_block fallback);

/* Versions ORIGINAL under a constant condition, which selects the original if IS_FIRST, and
   otherwise the copy.  Returns the copy. */
class loop *copy_loop(class loop *original, bool is_first);
/* Makes TARGET go to DESTINATION after ITERATIONS whole iterations, which is not 0.  Its counter
   becomes the header's last PHI.  Returns the new edge. */
edge leave_after(class loop *target, tree iterations, basic_block destination);
/* Scales the profile of TARGET's blocks. */
void set_header_count(class loop *target, profile_count count);
/* Keeps GCC from warning about a copy that runs only when a guard fails. */
void silence_copy(basic_block copy);
void refresh_dominators();

#endif
