/* What the host shows beyond one function: callees, and where values come from.

   A slot stands for all the values that one parameter, one function's result, or one member of a
   variable can ever hold.  Its number is not 0, and lasts as long as the compiler's process. */
#ifndef RANGER_IR_PROGRAM_H
#define RANGER_IR_PROGRAM_H

#include "ir/ir.h"

typedef struct ir_callee {
    /* The slot of its result, if the definition in this compilation is the one that runs and may be
       analysed; otherwise 0. */
    uint64_t slot;
    /* If it is a clone of another function, the slot of that one's result. */
    uint64_t original_slot;
    /* Set only if it is the C library's function of this name. */
    const char *library_name;
} ir_callee;

/* What becomes of a call's result, if nothing but a return follows the call. */
typedef enum {
    TAIL_NONE,
    TAIL_RETURNED,
    /* It is compared with constants first, as in `if (r) return r; return 0;`. */
    TAIL_TESTED,
} tail_use;

struct ir_call_reader {
    ir_callee (*callee_of)(const ir_node *call);
    /* Needed only for ir_function::keeps_tail_calls. */
    tail_use (*tail_use_of)(const ir_node *call);
    /* The slot of the viewed function's own result, as its callers see it; 0 if it has none. */
    uint64_t (*own_slot)(ir_function *function);
    uint64_t (*parameter_slot)(const ir_node *parameter);
    /* Parameter INDEX of the viewed function; null if it is untracked or unused.  Past the last
       parameter, also sets *EXISTS to false. */
    ir_node *(*parameter)(ir_function *function, unsigned index, bool *exists);
    /* The text of a call's argument, if it is a constant string and the execution character set
       extends ASCII; otherwise null. */
    const char *(*string_argument)(const ir_node *call, unsigned index);
    /* The node of one of the host's statements, or null if the view leaves it out. */
    ir_node *(*node_of)(ir_function *function, void *statement);
};

/* An operand of a call, a store or a return, whose value goes into a slot. */
typedef struct ir_source {
    uint64_t slot;
    void *statement;
    unsigned operand;
} ir_source;

typedef struct ir_body {
    const ir_source *sources;
    unsigned source_count;
    /* Its callers may be compiled before it, or by another process. */
    bool needs_summary;
    void *handle;
} ir_body;

/* A slot has either all of its sources listed, initial values aside, or none. */
typedef struct ir_program {
    /* Callers come before those they call, where recursion allows. */
    const ir_body *bodies;
    unsigned body_count;
    /* Calls ASK with a view of BODY.  The statements of its sources are valid only meanwhile. */
    void (*view)(const ir_body *body, void (*ask)(ir_function *function, void *data), void *data);
} ir_program;

#endif
