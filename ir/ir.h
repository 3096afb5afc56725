/* The view: a function as the engine sees it, in SSA form, read from the host one block at a time.
   The host is GCC, or the in-memory one of the unit tests.

   Only the blocks that are looked at cost anything.  A view lasts for one pass, and the host's
   function must not change until the pass has made its last query.  Debug statements are left out.
   Every block is reachable from the entry, and no two edges join the same pair of blocks. */
#ifndef RANGER_IR_H
#define RANGER_IR_H

#include "ir/map.h"
#include "range-ops/ops.h"

typedef struct ir_node ir_node;
typedef struct ir_block ir_block;
typedef struct ir_edge ir_edge;
typedef struct ir_function ir_function;

typedef enum {
    /* A name whose block has not been read yet. */
    IR_UNREAD,
    /* A literal or an invariant address, with its range in KNOWN.  It has no block. */
    IR_CONSTANT,
    /* Defined in the entry block. */
    IR_PARAMETER,
    /* An uninitialised variable, defined in the entry block.  It may differ at each use. */
    IR_UNDEFINED,
    /* OP applied to the operands. */
    IR_OPERATION,
    /* One operand for each incoming edge, in their order. */
    IR_PHI,
    /* Operands are the arguments; null where the type is not tracked. */
    IR_CALL,
    IR_LOAD,
    /* The operand is the stored value; null if its type is not tracked. */
    IR_STORE,
    IR_RETURN,
    /* Any other statement. */
    IR_OPAQUE,
    /* Not a real statement: the comparison OP holds once execution gets past this point, provided
       that none of the extra operands is zero. */
    IR_ASSUME,
    /* Ends a block: the comparison OP, of boolean type, picks EDGE_IF_TRUE or EDGE_IF_FALSE. */
    IR_BRANCH,
    /* Ends a block: the operand picks one of the cases. */
    IR_SWITCH,
} ir_kind;

enum {
    /* The name takes part in a PHI on an abnormal edge, so its uses must stay as they are. */
    IR_ABNORMAL = 1,
    /* The name has exactly one use. */
    IR_SINGLE_USE = 2,
    /* The operation stands for a statement that means more, such as __builtin_expect or the taking
       of an address: its value may be replaced by a constant, but it is not to be rewritten. */
    IR_FIXED_FORM = 4,
    /* __builtin_constant_p: may give 1 if its operand is known at compile time, and otherwise 0. */
    IR_ASKS_IF_CONSTANT = 8,
    /* Set by cache/wraps.c on wrapping arithmetic that is proved, or so far only assumed, not to
       wrap. */
    IR_EXACT = 16,
    IR_GUESSED_EXACT = 32,
    /* Set by passes/rvrp/publish.c: the name is part of a reduction. */
    IR_REDUCTION = 64,
    /* The host has the name's known bits, but not the bounds that follow from them. */
    IR_LACKS_BOUNDS = 128,
};

typedef struct ir_case {
    num low, high;
    ir_block *target;
    /* Set by ir_case_edge. */
    ir_edge *edge;
} ir_case;

typedef struct ir_switch {
    /* Ascending and disjoint, in the operand's type. */
    ir_case *cases;
    unsigned count;
    ir_block *fallback;
    ir_edge *fallback_edge;
} ir_switch;

/* A statement, and the name that it defines. */
struct ir_node {
    /* OP.type is the type of the value; null if there is none, or none that is tracked. */
    operation op;
    ir_kind kind : 8;
    unsigned flags : 16;
    /* Counts from 1 within the block; 0 for PHIs and for default definitions. */
    unsigned position;
    /* The SSA version; 0 if the node is not an SSA name. */
    unsigned id;
    /* The first ARITY operands are those that KIND describes.  The rest are the other names that
       the statement reads, such as array indices, where a constant could take their place. */
    unsigned arity, operand_count;
    /* Kept by gori/sites.h. */
    unsigned input_sites_end;
    /* Kept by gori/sites.h; see chain_bit in gori/chain.h. */
    uint64_t not_in_chain;
    ir_node **operands;
    ir_block *block;
    ir_node *next;
    /* The global range that the host has for the value, or null. */
    range known;
    union {
        ir_switch *choices;
        ir_node *next_assumption;
        /* Set by the ranger, if it finds them.  For a load: a value that it equals.  For a call:
           what it does.  For a parameter: what it points at. */
        ir_node *same_as;
        const struct call_summary *summary;
    };
    /* The host's statement, and its name or constant. */
    void *statement, *value;
    /* For the one ranger that works on this view. */
    struct site_list *sites;
    struct name_state *state;
};

typedef enum {
    EDGE_ALWAYS,
    EDGE_IF_TRUE,
    EDGE_IF_FALSE,
    EDGE_IF_CASE,
    /* An exception, a computed goto or a second return from setjmp: the source block's last
       statement may not have completed. */
    EDGE_IRREGULAR,
} ir_edge_kind;

struct ir_edge {
    ir_block *from, *to;
    ir_edge_kind kind : 8;
    /* Set by the ranger once the edge is known never to be taken. */
    bool dead;
    /* Its index among its source's outgoing edges; set by ir_succ. */
    unsigned succ_index;
    /* See ir_case_values. */
    range case_values;
    void *handle;
};

struct ir_block {
    ir_function *function;
    unsigned id;
    bool is_read;
    /* Set by the ranger once the block is known never to be reached. */
    bool dead;

    /* Valid once the block is read. */
    unsigned pred_count, succ_count;
    ir_edge *preds;
    /* Null for the entry block. */
    ir_block *dominator;
    /* PHIs come first.  BRANCH is the last node if that is an IR_BRANCH or an IR_SWITCH. */
    ir_node *first, *last, *branch;
    /* The IR_ASSUME nodes, last first. */
    ir_node *assumptions;

    /* Valid once the function is ordered; see ir/order.h. */
    unsigned order, last_dominated, depth;
    ir_block *far_dominator;
    /* Every path from the block's immediate dominator leads here, unless it loops for ever. */
    bool closes_region;
    bool heads_loop;

    /* For a loop header: the bound on its trip count, cached by gori/induction/trips.h. */
    num *trips;
    ir_edge **succs;
    void *handle;
};

/* How a view reads its host's function.  The host builds records with ir/build.h. */
typedef struct ir_reader {
    /* Sets the block's edges and dominator, and appends its statements. */
    void (*read_block)(ir_block *block);
    /* Only for a sparse view: appends the statement that defines NAME to its block. */
    void (*read_name)(ir_node *name);
    /* The target of an outgoing edge, and the edge's index among the target's incoming ones. */
    ir_block *(*successor)(ir_block *block, unsigned index, unsigned *pred_index);
    bool (*dominates)(const ir_block *above, const ir_block *below);
    /* Lists the block of each statement that uses NAME, and returns how many there are.  Stops and
       returns LIMIT + 1 if there are more than LIMIT. */
    unsigned (*user_blocks)(const ir_node *name, ir_block **blocks, unsigned limit);
    /* Whether the programmer has said that EDGE, out of a branch, is never taken. */
    bool (*is_unreachable)(const ir_edge *edge);
    /* An upper bound on how often the loop at HEADER takes a back edge, if the host derives one
       from undefined behaviour in later iterations; otherwise -1.  Always -1 in a function with
       checks, which are there to catch that behaviour.  The callback may be null. */
    num (*latch_bound)(const ir_block *header);

    /* For dumps.  None prints a newline. */
    void (*print_value)(FILE *out, const ir_node *node);
    void (*print_type)(FILE *out, const ir_node *node);
    void (*print_statement)(FILE *out, const ir_node *node);
} ir_reader;

struct ir_function {
    range_pool pool;
    const ir_reader *reader;
    /* See ir/memory.h and ir/program.h.  A host may leave both null. */
    const struct ir_memory_reader *memory;
    const struct ir_call_reader *calls;
    /* See ir/check.h. */
    const struct ir_check_reader *checks;
    /* See ir/source.h.  Only the report needs it. */
    const struct ir_source_reader *source;
    /* See ir/guesses.h.  Set only in a view that serves warnings. */
    const struct ir_guess_reader *guesses;
    void *host;
    /* Has no statements.  Its parameters and undefined names are made when they are first used. */
    ir_block *entry;
    /* Every block's and every name's id is below these. */
    unsigned block_limit, name_limit;
    /* -fnon-call-exceptions: any access, division or floating operation may throw. */
    bool statements_throw;
    /* Some arithmetic, here or in a callee, may have a checked overflow rule. */
    bool has_overflow_checks;
    /* -ftrapv: the host folds such arithmetic on constants even if it overflows. */
    bool checks_fold_away;
    /* The sanitizer checks shifts.  Its check does a shift itself, before it has tested the
       count. */
    bool has_shift_checks;
    /* A sanitizer may let the program continue after a bad shift, division, conversion or index, or
       has yet to instrument it, so such an operation can give any value. */
    bool survives_faults;
    /* A sanitizer checks indices but not the arithmetic behind them, so its checks are what stops
       an overflow.  Signed arithmetic wraps, and facts that were found otherwise are not used. */
    bool expects_overflow;
    /* The host may yet fold a test on the assumption that there is no fault which goes unchecked,
       or which the program survives.  The check behind that test is then what stops the fault. */
    bool may_lose_tests;
    /* The result of a tail call is unknown wherever a constant could be returned in its place. */
    bool keeps_tail_calls;
    /* Loop unswitching may have hoisted a condition, along with a shift, conversion, exact division
       or pointer difference that is valid only in its old place.  The condition's outcome then says
       nothing about their operands. */
    bool has_early_tests;
    /* A pass that looks only at branch conditions may set this before it reads any block.  A block
       then needs to list only its PHIs, assumptions and branch.  Other statements are appended, out
       of order, when ir_definition asks for them. */
    bool is_sparse;
    /* A floating product may be fused into the addition that uses it, and so not be rounded. */
    bool fuses_products;
    /* What sprintf returns may be worked out from its format. */
    bool trusts_printf;
    unsigned int_precision, pointer_precision;
    map blocks, names, statements;
    ir_node *null;
    /* See ir/order.h. */
    ir_block **ordered;
    unsigned block_count;
    /* A trip count has come from ir_reader::latch_bound alone, and may rest on an array's size. */
    bool assumes_no_overrun;
    /* Some cycle has more than one entry. */
    bool is_irreducible;
};

/* A program point: just before POSITION in BLOCK.  Positions past IR_BLOCK_END stand for the
   block's incoming edges. */
typedef struct ir_point {
    ir_block *block;
    unsigned position;
} ir_point;

enum { IR_BLOCK_END = 0x7fffffff };

static inline arena *ir_arena(ir_function *function)
{
    return &function->pool.memory;
}

static inline ir_block *ir_read(ir_block *block)
{
    if (!block->is_read) {
        block->is_read = true;
        block->function->reader->read_block(block);
    }
    return block;
}

/* Reads a name's defining statement.  Until then only its type, id, flags, block and host value are
   set. */
static inline ir_node *ir_definition(ir_node *node)
{
    if (node->kind == IR_UNREAD) {
        const ir_function *function = ir_read(node->block)->function;
        if (node->kind == IR_UNREAD && function->is_sparse)
            function->reader->read_name(node);
    }
    return node;
}

static inline ir_point ir_before(const ir_node *node)
{
    ir_point point = {node->block, node->position};
    return point;
}

static inline ir_point ir_after(const ir_node *node)
{
    ir_point point = {node->block, node->position + 1};
    return point;
}

static inline ir_point ir_start(ir_block *block)
{
    ir_point point = {block, 0};
    return point;
}

static inline ir_point ir_end(ir_block *block)
{
    ir_point point = {block, IR_BLOCK_END};
    return point;
}

/* The edge's index among its target's incoming edges, and so among a PHI's operands. */
static inline unsigned ir_pred_index(const ir_edge *edge)
{
    return (unsigned)(edge - edge->to->preds);
}

static inline ir_point ir_along(const ir_edge *edge)
{
    ir_point point = {edge->to, IR_BLOCK_END + 1U + ir_pred_index(edge)};
    return point;
}

/* The edge that POINT lies on, or null. */
static inline ir_edge *ir_point_edge(ir_point point)
{
    const unsigned first = IR_BLOCK_END + 1U;
    return point.position < first ? NULL : &point.block->preds[point.position - first];
}

/* The block whose statements ran last before POINT. */
static inline ir_block *ir_point_source(ir_point point)
{
    const ir_edge *edge = ir_point_edge(point);
    return edge ? edge->from : point.block;
}

/* Whether facts may be gathered about a value: it is an SSA name, with the same value at each
   use. */
static inline bool ir_is_stable_name(const ir_node *node)
{
    return node->id && node->kind != IR_UNDEFINED && !(node->flags & IR_ABNORMAL);
}

static inline bool ir_is_number(const ir_node *node)
{
    return node->kind == IR_CONSTANT && irange_is_constant(node->known);
}

/* The return that ends BLOCK; null if there is none, or if BLOCK is known never to be reached. */
static inline ir_node *ir_live_return(const ir_block *block)
{
    return !block->dead && block->last && block->last->kind == IR_RETURN ? block->last : NULL;
}

/* Null if EXIT returns nothing that is tracked. */
static inline ir_node *ir_returned_value(const ir_node *exit)
{
    return exit->arity ? exit->operands[0] : NULL;
}

/* The value's range without any analysis. */
static inline range ir_known(const ir_node *node)
{
    return node->known ? node->known : node->op.type->varying;
}

/* Whether a shift, a division or a conversion from floating point may be undefined. */
bool ir_may_fault(const ir_node *node, const range *operands);

/* Whether the program would continue, with an arbitrary result, if NODE's operands were invalid. */
static inline bool ir_survives_fault_in(const ir_node *node)
{
    const ir_function *function = node->block->function;
    opcode code = node->op.code;
    return function->survives_faults ||
           (function->has_early_tests &&
            (code == OP_SHL || code == OP_SHR || code == OP_CONVERT || code == OP_EXACT_DIV));
}

static inline bool ir_may_survive_fault(const ir_node *node, const range *operands)
{
    return ir_survives_fault_in(node) && ir_may_fault(node, operands);
}

/* Reads the block and the edge's target. */
ir_edge *ir_succ(ir_block *block, unsigned index);

/* The other edge out of a block that has two. */
static inline ir_edge *ir_other_edge(const ir_edge *edge)
{
    return ir_succ(edge->from, ir_succ(edge->from, 0) == edge);
}

/* The node of one of the host's statements in BLOCK; null if the view leaves it out. */
ir_node *ir_node_of(ir_block *block, const void *statement);
/* The values of a switch's operand that lead along EDGE. */
range ir_case_values(ir_edge *edge);
/* The one edge that BLOCK's switch takes for all VALUES, which are not empty; or null. */
ir_edge *ir_case_edge(ir_block *block, range values);
/* Whether one of VALUES goes to the default label.  Exact however many cases there are. */
bool ir_misses_cases(const ir_switch *choices, range values);

static inline bool ir_is_unreachable(const ir_edge *edge)
{
    return edge->to->function->reader->is_unreachable(edge);
}

#endif
