#include "passes/warnings/guesses/callers.h"

#include "gori/chain.h"
#include "ir/order.h"
#include "passes/warnings/guesses/context.h"
#include "passes/warnings/guesses/install.h"
#include "passes/warnings/guesses/iterations.h"

enum { MAX_CALLERS = 8, MAX_ARGUMENTS = 8, HELPER_BLOCKS = 32, FUNCTION_VISITS = 4 };

typedef struct call_visit {
    caller_choice choice;
    caller_visitor visit;
    void *data;
    bool has_stopped;
    /* The call being visited, and where its pointers point. */
    const ir_node *call;
    viewpoint at;
    unsigned count;
    address places[MAX_ARGUMENTS];
} call_visit;

static bool is_pointer(const ir_node *value)
{
    return value && value->op.type->kind == TYPE_POINTER;
}

/* The engine does not learn how bound pointers compare, so it would not believe such a guard. */
static bool is_compared(ir_function *function, const ir_node *parameter)
{
    ir_order(function);
    for (unsigned i = 0; i < function->block_count; i++) {
        const ir_node *test = function->ordered[i]->branch;
        if (test && test->kind == IR_BRANCH && chain_of_test_has(test, parameter) &&
            !(test->operands[0] == parameter && ir_is_number(test->operands[1])))
            return true;
    }
    return false;
}

/* False unless PLACE lies at a fixed distance from ANCHOR. */
static bool describe_place(const address *place, const linear *anchor, ir_address *found)
{
    linear offset = form_sum(place->offset, anchor, -1);
    linear part = form_sum(place->part_start, anchor, -1);
    bool has_part = place->part_size != SIZE_UNKNOWN && !part.invalid && !part.count;
    *found = (ir_address){.offset = {.constant = offset.constant},
                          .part_offset = has_part ? (int64_t)part.constant : 0,
                          .part_size = has_part ? place->part_size : SIZE_UNKNOWN};
    return !offset.invalid && !offset.count;
}

static const ir_address *place_of_argument(const call_visit *v, ir_function *helper, unsigned index)
{
    const address *place = &v->places[index];
    const linear start = form_of_number(0);
    ir_address found;
    if (place->object.handle && describe_place(place, &start, &found)) {
        found.object = place->object;
        return ARENA_COPY(ir_arena(helper), &found);
    }
    bool exists = true;
    for (unsigned i = 0; i < index; i++) {
        if (!address_shares_base(place, &v->places[i]) ||
            !describe_place(place, &v->places[i].offset, &found))
            continue;
        found.pointer = helper->calls->parameter(helper, i, &exists);
        if (found.pointer)
            return ARENA_COPY(ir_arena(helper), &found);
    }
    return NULL;
}

static range values_of_argument(const call_visit *v, ir_node *argument)
{
    range values = query_at(v->at.query, argument, v->at.point);
    if (values->type->kind != TYPE_INTEGER || range_is_decided(values))
        return values;
    linear last = form_of_offset(v->at, argument);
    return form_in_iteration(v->at, LAST_ITERATION, &last) && !last.invalid && !last.count &&
                   irange_contains(values, last.constant)
               ? irange_constant(values->type, last.constant)
               : values;
}

static void bind_parameter(const call_visit *v, ir_node *parameter, unsigned index)
{
    ir_function *helper = parameter->block->function;
    ir_node *argument = v->call->operands[index];
    if (!is_pointer(argument) || ir_is_number(argument)) {
        range values = values_of_argument(v, argument);
        if (!range_is_empty(values))
            parameter->known = unit_import_converted(values, parameter->op.type);
    } else if (!is_compared(helper, parameter)) {
        call_summary *summary = ARENA_NEW(ir_arena(helper), call_summary, 1);
        summary->target = context_referent(v->at.query, v->call, argument);
        summary->target.place = place_of_argument(v, helper, index);
        parameter->summary = summary;
    }
}

static void visit_helper(ir_function *helper, const ir_node *user, unsigned operand, void *data)
{
    (void)user, (void)operand;
    call_visit *v = data;
    ranger *engine = guesses_new_ranger(helper);
    context_of(engine)->has_arguments = true;
    bool exists = true;
    for (unsigned i = 0; exists && i < v->count; i++) {
        ir_node *parameter = helper->calls->parameter(helper, i, &exists);
        if (parameter && v->call->operands[i])
            bind_parameter(v, parameter, i);
    }
    v->has_stopped = v->visit(engine, helper, v->call, v->data);
}

static bool has_aliases(const call_visit *v)
{
    for (unsigned i = 0; i < v->count; i++) {
        if (v->places[i].object.kind == OBJECT_STATIC)
            return true;
        for (unsigned k = 0; k < i; k++)
            if (address_shares_base(&v->places[i], &v->places[k]))
                return true;
    }
    return false;
}

static void visit_call(ir_function *caller, const ir_node *call, unsigned operand, void *data)
{
    (void)operand;
    call_visit *v = data;
    if (v->has_stopped || !call || call->kind != IR_CALL)
        return;
    unsigned visits_left = FUNCTION_VISITS;
    ranger *engine = guesses_new_ranger(caller);
    guesses_look_around(engine, 1, &visits_left);
    plain_query plain = plain_query_of(engine);
    bool is_reached = true;
    v->call = call;
    v->at = viewpoint_before(&plain.query, call);
    v->count = (unsigned)num_min(call->arity, MAX_ARGUMENTS);
    for (unsigned i = 0; i < v->count; i++) {
        v->places[i] = (address){.part_size = SIZE_UNKNOWN};
        is_reached &= !call->operands[i] || is_pointer(call->operands[i]) ||
                      !range_is_empty(ranger_at(engine, call->operands[i], v->at.point));
        if (is_pointer(call->operands[i]) && !ir_is_number(call->operands[i])) {
            address_of_pointer(v->at, call->operands[i], &v->places[i]);
            address_in_iteration(v->at, LAST_ITERATION, &v->places[i]);
        }
    }
    if (is_reached && (v->choice == CALLERS_ALL || has_aliases(v)))
        caller->guesses->visit_callee(call, HELPER_BLOCKS, visit_helper, v);
    v->at.query = NULL;
}

bool callers_visit(ir_function *function, caller_choice choice, caller_visitor visit, void *data)
{
    call_visit v = {.choice = choice, .visit = visit, .data = data};
    if (choice != CALLERS_NONE && function->block_limit <= HELPER_BLOCKS)
        function->guesses->visit_callers(function, MAX_CALLERS, visit_call, &v);
    return v.has_stopped;
}
