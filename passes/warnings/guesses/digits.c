#include "passes/warnings/guesses/digits.h"

#include "cache/calls/printf.h"
#include "cache/calls/unit.h"
#include "gori/chain.h"
#include "ir/order.h"
#include "ir/program.h"
#include "passes/warnings/guesses/iterations.h"

/* Calls that are given one number, blocks and PHIs of a helper, and statements of one run. */
enum { MAX_CALLS = 4, MAX_BLOCKS = 64, MAX_PHIS = 8, MAX_STATEMENTS = 400 };
/* A callee costs as much as this many statements, which keeps recursion shallow. */
enum { MAX_ARGUMENTS = 4, CALL_COST = 12 };
/* Dominators that are searched for a loop over the number. */
enum { MAX_DOMINATORS = 16 };

/* One run of a function.  What is not known has its whole range. */
typedef struct execution {
    range_query query;
    /* By SSA version. */
    range *values;
    /* Shared with the runs of its callees. */
    unsigned *steps_left;
} execution;

/* A call to be run.  Its result is in the caller's pool, and null if it is not known. */
typedef struct invocation {
    const ir_node *call;
    range arguments[MAX_ARGUMENTS];
    unsigned *steps_left;
    range result;
} invocation;

static void invoke(invocation *self);

static range value_in(const execution *run, const ir_node *value)
{
    return value->id && run->values[value->id] ? run->values[value->id] : ir_known(value);
}

static range ask_execution(range_query *query, ir_node *value, ir_point point)
{
    (void)point;
    return value_in((execution *)query, value);
}

static range returned_value(execution *run, const ir_node *call)
{
    invocation inner = {.call = call, .steps_left = run->steps_left};
    for (unsigned i = 0; i < call->arity && i < MAX_ARGUMENTS; i++)
        inner.arguments[i] = call->operands[i] ? value_in(run, call->operands[i]) : NULL;
    invoke(&inner);
    return inner.result ? inner.result
                        : printf_result(&printf_literals, &run->query, call, ir_known(call));
}

static range loaded_value(const execution *run, const ir_node *load)
{
    const struct ir_memory_reader *memory = load->block->function->memory;
    ir_place place;
    if (!memory->place_of(load, &place) || place.kind != OBJECT_CONSTANT || !place.has_contents)
        return NULL;
    num offset = place.offset.constant;
    for (unsigned i = 0; i < place.offset.count; i++) {
        range index = value_in(run, place.offset.addends[i].value);
        if (!irange_is_constant(index) || !linear_takes(index->type))
            return NULL;
        offset += irange_low(index) * place.offset.addends[i].factor;
    }
    return offset >= 0 && offset + place.size <= place.object_size
               ? memory->initial_value(load, &place, (int64_t)offset)
               : NULL;
}

static range computed_value(execution *run, const ir_node *node)
{
    if (node->kind == IR_CALL)
        return returned_value(run, node);
    if (node->kind == IR_LOAD)
        return loaded_value(run, node);
    if (node->kind != IR_OPERATION && node->kind != IR_BRANCH)
        return NULL;
    range operands[MAX_ARITY];
    for (unsigned i = 0; i < node->arity; i++)
        operands[i] = value_in(run, node->operands[i]);
    return op_fold(&node->op, operands);
}

/* Null if the way out of BLOCK is not known. */
static ir_edge *edge_taken(execution *run, ir_block *block)
{
    range outcome = block->branch ? computed_value(run, block->branch) : NULL;
    if (block->branch && (!outcome || !irange_is_constant(outcome)))
        return NULL;
    ir_edge_kind kind = !outcome ? EDGE_ALWAYS : irange_low(outcome) ? EDGE_IF_TRUE : EDGE_IF_FALSE;
    for (unsigned i = 0; i < block->succ_count; i++)
        if (ir_succ(block, i)->kind == kind)
            return ir_succ(block, i);
    return NULL;
}

/* Returns the first statement after the PHIs, which all read their operands before any is set. */
static ir_node *enter_block(const execution *run, const ir_edge *edge)
{
    range incoming[MAX_PHIS];
    unsigned count = 0;
    ir_node *node = edge->to->first;
    for (; node && node->kind == IR_PHI && count < MAX_PHIS; node = node->next)
        incoming[count++] = value_in(run, node->operands[ir_pred_index(edge)]);
    ir_node *phi = edge->to->first;
    for (unsigned i = 0; i < count; i++, phi = phi->next)
        run->values[phi->id] = incoming[i];
    return node;
}

/* Runs the block that EDGE enters.  False if the steps run out. */
static bool run_block(execution *run, const ir_edge *edge)
{
    if (!*run->steps_left)
        return false;
    --*run->steps_left;
    for (ir_node *node = enter_block(run, edge); node; node = node->next) {
        if (!*run->steps_left)
            return false;
        --*run->steps_left;
        if (node->id)
            run->values[node->id] = computed_value(run, node);
    }
    return true;
}

/* Null if the result is not known. */
static range result_of(execution *run, ir_function *function)
{
    for (ir_edge *edge = edge_taken(run, ir_read(function->entry)); edge && run_block(run, edge);
         edge = edge_taken(run, edge->to)) {
        const ir_node *last = edge->to->last;
        if (last && last->kind == IR_RETURN)
            return ir_returned_value(last) ? value_in(run, last->operands[0]) : NULL;
    }
    return NULL;
}

/* Nothing is known yet.  The values are in MEMORY. */
static execution new_execution(const ir_function *function, arena *memory, unsigned *steps_left)
{
    return (execution){{.at = ask_execution, .is_settled = query_is_never_settled},
                       ARENA_NEW(memory, range, function->name_limit),
                       steps_left};
}

static void run_callee(ir_function *callee, const ir_node *user, unsigned operand, void *data)
{
    (void)user, (void)operand;
    invocation *self = data;
    execution run = new_execution(callee, ir_arena(callee), self->steps_left);
    bool exists = true;
    for (unsigned i = 0; exists && i < MAX_ARGUMENTS; i++) {
        ir_node *parameter = callee->calls->parameter(callee, i, &exists);
        if (parameter && self->arguments[i] && !range_is_empty(self->arguments[i]))
            run.values[parameter->id] =
                unit_import_converted(self->arguments[i], parameter->op.type);
    }
    range result = result_of(&run, callee);
    if (result && !range_is_empty(result))
        self->result = unit_import_converted(result, self->call->op.type);
}

static void invoke(invocation *self)
{
    if (*self->steps_left < CALL_COST)
        return;
    *self->steps_left -= CALL_COST;
    self->call->block->function->guesses->visit_callee(self->call, MAX_BLOCKS, run_callee, self);
}

typedef struct trial {
    viewpoint at;
    const ir_node *call, *number;
    /* In place of CALL: a loop, and its variable that starts as the number. */
    const loop_body *loop;
    const ir_node *variable;
    /* What the call has returned if the number is printed, and the number's values that are left.
     */
    range results, values;
    unsigned base;
} trial;

static ir_node *before_conversions(ir_node *value)
{
    for (unsigned i = 0;
         i < CHAIN_DEPTH && chain_continues(value) && value->op.code == OP_CONVERT &&
         value->operands[0]->op.type->kind == TYPE_INTEGER;
         i++)
        value = value->operands[0];
    return value;
}

/* Whether the loop ends with a variable that the tests on the way to the call do not let through.
 */
static bool loop_rejects(const trial *t, num candidate)
{
    const ir_edge *edge = t->loop->entry;
    const ir_node *start = t->variable->operands[ir_pred_index(edge)];
    unsigned steps_left = MAX_STATEMENTS;
    arena memory = {0};
    execution run = new_execution(edge->to->function, &memory, &steps_left);
    for (ir_node *phi = edge->to->first; phi && phi->kind == IR_PHI; phi = phi->next) {
        ir_node *first = phi->operands[ir_pred_index(edge)];
        run.values[first->id] = query_at(t->at.query, first, ir_along(edge));
    }
    run.values[start->id] = irange_constant(start->op.type, candidate);
    while (edge && loop_body_has(t->loop, edge->to))
        edge = run_block(&run, edge) ? edge_taken(&run, edge->to) : NULL;
    bool rejects = false;
    for (ir_node *phi = t->variable->block->first; edge && phi && phi->kind == IR_PHI;
         phi = phi->next)
        rejects |= phi->op.type->kind == TYPE_INTEGER &&
                   !irange_overlaps(value_in(&run, phi), query_at(t->at.query, phi, t->at.point));
    arena_release(&memory);
    return rejects;
}

static bool is_rejected(const trial *t, num candidate)
{
    if (t->loop)
        return loop_rejects(t, candidate);
    unsigned steps_left = MAX_STATEMENTS;
    invocation run = {.call = t->call, .steps_left = &steps_left};
    for (unsigned i = 0; i < t->call->arity && i < MAX_ARGUMENTS; i++) {
        ir_node *passed = t->call->operands[i];
        if (passed)
            run.arguments[i] =
                before_conversions(passed) == t->number && passed->op.type->kind == TYPE_INTEGER
                    ? irange_constant(passed->op.type, candidate)
                    : ir_known(passed);
    }
    invoke(&run);
    return run.result && !irange_overlaps(t->results, run.result);
}

/* The greatest magnitude, at most MOST, that is left of the numbers with that SIGN. */
static num longest_admitted(const trial *t, int sign, num most)
{
    while (most > 0) {
        num least = 1;
        while (least * t->base <= most)
            least *= t->base;
        if (!is_rejected(t, sign * most) || !is_rejected(t, sign * least))
            break;
        most = least - 1;
    }
    return most;
}

static void try_lengths(trial *t)
{
    range left = irange_clamp(t->values, -longest_admitted(t, -1, -irange_low(t->values)),
                              longest_admitted(t, 1, irange_high(t->values)));
    t->values = range_is_empty(left) ? t->values : left;
}

/* Tries each finished loop that starts with the number. */
static void try_loops(trial *t)
{
    ir_block *block = t->at.point.block;
    for (unsigned i = 0; block && i < MAX_DOMINATORS; i++, block = block->dominator) {
        loop_body loop;
        if (!loop_body_of(block, &loop) || loop_body_has(&loop, t->at.point.block))
            continue;
        for (ir_node *phi = block->first; phi && phi->kind == IR_PHI; phi = phi->next) {
            if (phi->op.type->kind != TYPE_INTEGER ||
                before_conversions(phi->operands[ir_pred_index(loop.entry)]) != t->number)
                continue;
            t->loop = &loop;
            t->variable = phi;
            try_lengths(t);
            t->loop = NULL;
        }
    }
}

range digits_admitted(viewpoint at, ir_node *number, unsigned base, range values)
{
    ir_node *name = before_conversions(number), *calls[MAX_CALLS];
    if (!ir_is_stable_name(name))
        return values;
    trial t = {.at = at, .number = name, .base = base, .values = values};
    unsigned count = guess_reader(at)->calls_given(name, calls, MAX_CALLS);
    for (ir_node **call = calls; call < calls + count; call++) {
        if (!(*call)->id || (*call)->op.type->kind != TYPE_INTEGER || !ir_has_run(*call, at.point))
            continue;
        t.call = *call;
        t.results = query_at(at.query, *call, at.point);
        if (!range_within(query_at(at.query, *call, ir_after(*call)), t.results))
            try_lengths(&t);
    }
    try_loops(&t);
    return t.values;
}
