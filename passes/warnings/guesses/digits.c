#include "passes/warnings/guesses/digits.h"

#include "gori/chain.h"
#include "ir/order.h"
#include "ir/program.h"

/* Calls that are given one number, blocks and PHIs of a helper, and statements of one run. */
enum { MAX_CALLS = 4, MAX_BLOCKS = 64, MAX_PHIS = 8, MAX_STATEMENTS = 400 };

/* One run of a function.  What is not known has its whole range. */
typedef struct execution {
    /* By SSA version. */
    range *values;
} execution;

static range value_in(const execution *run, const ir_node *value)
{
    return value->id && run->values[value->id] ? run->values[value->id] : ir_known(value);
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

static range computed_value(const execution *run, const ir_node *node)
{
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
static ir_edge *edge_taken(const execution *run, ir_block *block)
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

/* Null if the result is not known. */
static range result_of(const execution *run, ir_function *function)
{
    unsigned steps = 0;
    for (ir_edge *edge = edge_taken(run, ir_read(function->entry));
         edge && steps++ < MAX_STATEMENTS; edge = edge_taken(run, edge->to)) {
        for (ir_node *node = enter_block(run, edge); node; node = node->next, steps++) {
            if (node->kind == IR_RETURN)
                return ir_returned_value(node) ? value_in(run, node->operands[0]) : NULL;
            if (node->id)
                run->values[node->id] = computed_value(run, node);
        }
    }
    return NULL;
}

typedef struct trial {
    const ir_node *call, *number;
    /* What the call has returned if the number is printed, and the number's values that are left.
     */
    range results, values;
    ir_function *helper;
    execution run;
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

static bool is_rejected(const trial *t, num candidate)
{
    bool exists = true;
    for (unsigned i = 0; exists && i < t->call->arity; i++) {
        ir_node *parameter = t->helper->calls->parameter(t->helper, i, &exists);
        ir_node *passed = t->call->operands[i];
        if (!parameter || !passed || parameter->op.type->kind != TYPE_INTEGER)
            continue;
        if (before_conversions(passed) == t->number)
            t->run.values[parameter->id] = irange_constant(parameter->op.type, candidate);
        else if (ir_is_number(passed) && linear_takes(passed->op.type))
            t->run.values[parameter->id] =
                irange_constant(parameter->op.type, irange_low(passed->known));
    }
    range result = result_of(&t->run, t->helper);
    return result && irange_is_constant(result) && linear_takes(result->type) &&
           !irange_contains(t->results, irange_low(result));
}

/* The greatest magnitude, at most MOST, that is left of the numbers with that SIGN. */
static num longest_admitted(const trial *t, int sign, num most)
{
    while (most > 0) {
        num least = 1;
        while (least * 10 <= most)
            least *= 10;
        if (!is_rejected(t, sign * most) || !is_rejected(t, sign * least))
            break;
        most = least - 1;
    }
    return most;
}

static void try_helper(ir_function *helper, const ir_node *user, unsigned operand, void *data)
{
    (void)user, (void)operand;
    trial *t = data;
    t->helper = helper;
    t->run.values = ARENA_NEW(ir_arena(helper), range, helper->name_limit);
    range left = irange_clamp(t->values, -longest_admitted(t, -1, -irange_low(t->values)),
                              longest_admitted(t, 1, irange_high(t->values)));
    t->values = range_is_empty(left) ? t->values : left;
}

range digits_admitted(viewpoint at, ir_node *number, range values)
{
    ir_node *name = before_conversions(number), *calls[MAX_CALLS];
    if (!ir_is_stable_name(name))
        return values;
    trial t = {.number = name, .values = values};
    unsigned count = guess_reader(at)->calls_given(name, calls, MAX_CALLS);
    for (ir_node **call = calls; call < calls + count; call++) {
        if (!(*call)->id || (*call)->op.type->kind != TYPE_INTEGER || !ir_has_run(*call, at.point))
            continue;
        t.call = *call;
        t.results = query_at(at.query, *call, at.point);
        if (!range_within(query_at(at.query, *call, ir_after(*call)), t.results))
            guess_reader(at)->visit_callee(*call, MAX_BLOCKS, try_helper, &t);
    }
    return t.values;
}
