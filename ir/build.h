/* The functions that a host calls to fill in a view.  The caller sets any field that the arguments
   do not cover. */
#ifndef RANGER_BUILD_H
#define RANGER_BUILD_H

#include "ir/ir.h"

/* The host then sets the entry, the limits and the flags.  The view must not be moved. */
void ir_open(ir_function *function, const ir_reader *reader, void *host);
/* Frees the view, and every range and ranger made for it. */
void ir_close(ir_function *function);

/* The view's block for the host's block ID, created on first use. */
ir_block *ir_block_for(ir_function *function, unsigned id, void *handle);
/* Makes BLOCK's incoming edges, with only their target set. */
void ir_make_preds(ir_block *block, unsigned count);

static inline ir_node *ir_find_name(const ir_function *function, unsigned id)
{
    return (ir_node *)map_get(&function->names, id);
}

/* Creates an SSA name that is defined in BLOCK, as IR_UNREAD.  ID is not 0, and has no name yet. */
ir_node *ir_make_name(ir_block *block, unsigned id, const range_type *type, void *value);
ir_node *ir_make_constant(range values, void *value);

/* Appends a statement with COUNT null operands, all within its arity.  NAME is what it defines, or
   null for a statement without a tracked result. */
ir_node *ir_append(ir_block *block, ir_node *name, ir_kind kind, unsigned count, void *statement);
/* Appends the assumption that `A CODE B` holds from here on.  STATEMENT implies it, and comes
   before it unless it is a branch. */
void ir_assume(ir_block *block, ir_node *a, opcode code, ir_node *b, void *statement);
/* POINTER is not null, unless one of the integers in SIZES is zero. */
void ir_assume_nonnull(ir_block *block, ir_node *pointer, ir_node *const *sizes,
                       unsigned size_count, void *statement);
/* Appends what follows from a passed check of INDEX, which is compared as a value of BOUND's type.
   BOUND is the last valid index, or if IS_PAST_END the one after it.  Either node may be null. */
void ir_assume_index(ir_block *block, ir_node *index, ir_node *bound, bool is_past_end,
                     void *statement);

#endif
