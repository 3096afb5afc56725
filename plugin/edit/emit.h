/* Turns an ir_expr into GIMPLE, statement for statement and without folding. */
#ifndef RANGER_EMIT_H
#define RANGER_EMIT_H

#include "plugin/read/view.h"

/* The right-hand side of a statement that has not been built yet. */
struct right_side {
    tree_code code;
    tree type;
    tree operands[MAX_ARITY];
};

class emitter
{
  public:
    enum purpose {
        FOR_PROGRAM,
        /* An assertion's code gets no warnings, raises no exception for a quiet NaN, and compares
           pointers as integers. */
        FOR_CLAIM,
    };

    emitter(purpose use, location_t location) : use(use), location(location)
    {
    }

    /* Appends all but the last step of EXPR.  The result has a type that needs no conversion to
       TYPE. */
    right_side all_but_last(const ir_expr *expr, tree type);
    /* Appends all of EXPR. */
    tree value(const ir_expr *expr, tree type);
    tree assign(const right_side &source);
    /* A copy of VALUE through an empty `asm`, so that GCC knows nothing about it. */
    tree disguise(tree value);
    void append(gimple *statement);

    /* Each integer name that an expression reads goes through `disguise`. */
    bool disguises_inputs = false;
    gimple_seq code = nullptr;
    /* GCC has no way to compute some part, so the code is useless.  Only claims can fail. */
    bool failed = false;

  private:
    right_side last_step(const ir_expr *expr);
    right_side compare(const ir_expr *expr);
    right_side copy_sign(const ir_expr *expr);
    right_side overflow_flag(internal_fn arithmetic, const ir_expr *expr);
    tree own_value(const ir_expr *expr);
    tree plain_value(const ir_expr *expr);
    right_side conversion(tree type, tree operand);

    const purpose use;
    const location_t location;
};

#endif
