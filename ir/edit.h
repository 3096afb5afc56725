/* The edits that a pass may ask its host to make to a function.

   A pass makes all its queries first and edits afterwards.  From the first edit until the pass
   returns, the view serves only to say what to edit.  The host then cleans up: it folds the changed
   statements, deletes dead code and repairs the CFG. */
#ifndef RANGER_EDIT_H
#define RANGER_EDIT_H

#include "ir/ir.h"

/* An expression for the host to emit.  Each operation is built in the plain type of its precision
   and sign, with operands and the final result converted as needed, so signed arithmetic must not
   overflow.  An overflow flag such as OP_ADD_OVERFLOWS has two operands here, and tells whether the
   result overflows their type. */
typedef struct ir_expr {
    /* A leaf if set: a name, or an IR_CONSTANT.  A constant without a host value is a single
       number, or for floating point the lower bound of its range. */
    ir_node *value;
    operation op;
    const struct ir_expr *operands[MAX_ARITY];
} ir_expr;

const ir_expr *expr_value(ir_function *function, ir_node *value);
const ir_expr *expr_constant(range constant);
const ir_expr *expr_unary(opcode code, const range_type *type, const ir_expr *a);
const ir_expr *expr_binary(opcode code, const range_type *type, const ir_expr *a, const ir_expr *b);

enum { MAX_LOCAL_RANGES = 6 };

typedef struct local_range {
    const ir_node *name;
    range values;
} local_range;

/* The ranges of some integers at one statement. */
typedef struct local_ranges {
    unsigned count;
    local_range items[MAX_LOCAL_RANGES];
} local_ranges;

typedef struct ir_editor {
    /* Makes BRANCH always go one way. */
    void (*fold_branch)(ir_node *branch, bool outcome);
    /* Makes BRANCH test another comparison. */
    void (*rewrite_branch)(ir_node *branch, const ir_expr *comparison);
    /* Narrows each case to its interval in KEEP, and drops it if that is empty.  Without
       KEEP_FALLBACK at least one case is kept, and values that have no case may go anywhere. */
    void (*prune_switch)(ir_node *choice, const interval *keep, bool keep_fallback);
    /* Puts VALUE in place of every use of NAME.  A definition with side effects stays. */
    void (*replace_name)(ir_node *name, num value);
    /* Puts VALUE in place of USER's operand, there and in every statement that USER dominates. */
    void (*replace_from)(ir_node *user, unsigned index, num value);
    /* EDGE, the only way into its target, is taken if a pointer equals a constant address.  Puts
       that address in place of the pointer, in every block that the edge dominates. */
    void (*replace_by_address)(ir_edge *edge);
    /* Puts VALUE in place of one operand of USER, which may be a PHI. */
    void (*replace_operand)(ir_node *user, unsigned index, num value);
    /* Makes an IR_OPERATION compute its value another way. */
    void (*rewrite)(ir_node *name, const ir_expr *value);
    /* Lets the host simplify NODE, an operation or a branch, with the RANGES that hold there. */
    void (*refold)(ir_node *node, const local_ranges *ranges);
    /* Takes the test out of CALL, which is a check of FORM_LIMIT (ir/check.h). */
    void (*disarm)(ir_node *call);
    /* Lets the host move or delete NAME's definition, which is no longer a check. */
    void (*release)(ir_node *name);
    /* Lets the host move LOAD above tests; see can_load_early in ir/check.h. */
    void (*allow_early_load)(ir_node *load);
    /* Hides from the host how an operand of the operation NAME is computed. */
    void (*shield)(ir_node *name);
    /* Tells the host that EDGE is almost never taken. */
    void (*make_rare)(ir_edge *edge);
    /* Tells the host's other passes that NAME is in VALUES wherever it is defined.  VALUES is not
       empty and lies within NAME->known. */
    void (*publish)(ir_node *name, range values);
    /* Likewise for what the function returns.  Null if the host has no use for that. */
    void (*publish_result)(ir_function *function, range values);

    /* Each makes the program trap unless the boolean CLAIM is true: just after NAME is defined;
       just before USER, which is not a PHI; or on EDGE, where a null CLAIM always traps.  A claim
       is dropped where the host cannot insert code.  Later views leave out this code. */
    void (*assert_after)(ir_node *name, const ir_expr *claim);
    void (*assert_before)(ir_node *user, const ir_expr *claim);
    void (*assert_on_edge)(ir_edge *edge, const ir_expr *claim);

    /* Tells the user, through -fopt-info, what was done to NODE. */
    void (*remark)(const ir_node *node, const char *text);
} ir_editor;

#endif
