/* A host without a compiler: SSA functions built in memory, and views that read them lazily.

   A function is built, finished, and then viewed any number of times.  Its types and ranges live in
   its own pool, and each view has copies. */
#ifndef RANGER_HOST_H
#define RANGER_HOST_H

#include "ir/ir.h"

typedef struct host_function host_function;
typedef struct host_block host_block;

/* A constant, a name or a statement.  Fields mean what those of an ir_node do. */
typedef struct host_value {
    operation op;
    ir_kind kind;
    unsigned id, flags, position;
    host_block *block;
    VECTOR(struct host_value *) operands;
    range known;
    /* What an IR_CONSTANT is when the function runs, even if KNOWN says less. */
    num number;
    /* The block of each use, once the function is finished. */
    VECTOR(host_block *) users;
} host_value;

typedef struct host_edge {
    host_block *from, *to;
    ir_edge_kind kind;
    unsigned pred_index;
} host_edge;

typedef struct host_case {
    num low, high;
    host_edge *edge;
} host_case;

struct host_block {
    host_function *function;
    unsigned id;
    /* The entry block lists the parameters and undefined names. */
    VECTOR(host_value *) statements;
    VECTOR(host_edge *) preds, succs;
    /* Ascending.  A switch's first edge takes the other values. */
    VECTOR(host_case) cases;
    /* Until the function is finished, this is right only for the edges so far. */
    host_block *dominator;
    unsigned order, dominated_count;
};

struct host_function {
    range_pool pool;
    VECTOR(host_block *) blocks;
    /* Name N is at index N - 1. */
    VECTOR(host_value *) names;
    /* Calls of read_block, by all views. */
    unsigned long blocks_read;
};

static inline arena *host_arena(host_function *function)
{
    return &function->pool.memory;
}

/* The common operators to which an overflow rule matters. */
static inline bool can_overflow(opcode code)
{
    return code == OP_ADD || code == OP_SUB || code == OP_MUL || code == OP_DIV ||
           code == OP_NEGATE || code == OP_ABS || code == OP_POINTER_PLUS;
}

/* Makes the entry block.  The function must not be moved. */
void host_begin(host_function *function);
/* Works out dominators and uses.  Every edge has a target by now. */
void host_finish(host_function *function);
void host_release(host_function *function);

/* An edge that has no target yet. */
host_edge *host_leave(host_block *from, ir_edge_kind kind);
/* A new block with EDGE as its first incoming one. */
host_block *host_enter(host_edge *edge);
void host_connect(host_edge *edge, host_block *to);
host_block *host_common_dominator(host_block *a, host_block *b);

/* VALUE is reduced modulo 2^precision, or converted to a floating type. */
host_value *host_constant(const range_type *type, num value);
host_value *host_real(const range_type *type, double value);
/* KIND is IR_PARAMETER or IR_UNDEFINED. */
host_value *host_input(host_function *function, ir_kind kind, const range_type *type);
/* A statement without operands so far.  It defines a name if TYPE is not null. */
host_value *host_append(host_block *block, ir_kind kind, const range_type *type);
void host_add_operand(host_value *statement, host_value *operand);
/* Operands past the operator's arity are ignored. */
host_value *host_operate(host_block *block, operation op, host_value *a, host_value *b,
                         host_value *c);
/* KIND is IR_BRANCH or IR_ASSUME. */
host_value *host_test(host_block *block, ir_kind kind, host_value *a, opcode code, host_value *b);

/* Counts the edges to earlier blocks: all of them, or those whose target can be bypassed. */
unsigned host_retreating_edges(const host_function *function, bool only_irreducible);
/* The place after the block's last statement. */
unsigned host_end_position(const host_block *block);
/* Whether VALUES, of any pool, has VALUE, which for floating point is as reals.h has it. */
bool host_range_has(range values, num value);

/* Opens VIEW, which the caller ends with ir_close. */
void host_view(ir_function *view, host_function *function);
ir_block *host_view_block(ir_function *view, const host_block *block);
ir_edge *host_view_edge(ir_function *view, const host_edge *edge);
/* VALUE is a constant, a name, or the last statement of its block. */
ir_node *host_view_value(ir_function *view, const host_value *value);

void host_print_number(FILE *out, const range_type *type, num value);
void host_print_value(FILE *out, const host_value *value);
void host_print_type(FILE *out, const range_type *type);
void host_print_statement(FILE *out, const host_value *statement);
void host_print(FILE *out, const host_function *function);

#endif
