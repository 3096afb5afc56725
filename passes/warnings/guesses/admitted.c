#include "passes/warnings/guesses/admitted.h"

#include "cache/engine.h"
#include "gori/chain.h"
#include "gori/gori.h"
#include "ir/order.h"
#include "passes/warnings/guesses/strings.h"

/* Subjects and parameters of one callee, steps back from one result, calls for one name, and memory
   states for one load. */
enum { MAX_SUBJECTS = 8, MAX_PARAMETERS = 8, MAX_STEPS = 32, MAX_CALLS = 4, MAX_STATES = 12 };
/* Negative, zero and positive. */
enum { SIGNS = 3 };

struct admission {
    admission_kind kind;
    pointee place;
    range by_sign[SIGNS];
    const admission *next;
};

static bool has_sign(const ir_node *result)
{
    return result->op.type && result->op.type->kind != TYPE_FLOAT;
}

static range of_sign(const range_type *type, int sign)
{
    return sign == 1 ? type->zero
           : sign    ? irange_between(type, 1, type->max)
                     : irange_between(type, type->min, -1);
}

/* The values that ITEM admits if the call's result is in RESULT, which is null if there is none. */
static range let_through(const admission *item, range result)
{
    range all = item->by_sign[0]->type->empty;
    for (int sign = 0; sign < SIGNS; sign++)
        if (!result || irange_overlaps(result, of_sign(result->type, sign)))
            all = range_union(all, item->by_sign[sign]);
    return all;
}

static range result_at(range_query *query, ir_node *call, ir_point point)
{
    return has_sign(call) ? query_at(query, call, point) : NULL;
}

static const admission *first_admission(const ir_node *call)
{
    return call->summary ? call->summary->admissions : NULL;
}

/* The part of VALUES, the range of NAME, with which CALL can give a value in RESULT. */
static range passed_given(range_query *query, const ir_node *call, range result, ir_node *name,
                          range values)
{
    for (const admission *item = first_admission(call); item; item = item->next) {
        ir_node *passed = item->kind == ADMITS_VALUE && item->place.argument < call->arity
                              ? call->operands[item->place.argument]
                              : NULL;
        if (passed && chain_reaches(passed, name, CHAIN_DEPTH))
            values = gori_given(query, passed,
                                unit_import_converted(let_through(item, result), passed->op.type),
                                ir_before(call), name, values);
    }
    return values;
}

/* A search for the values of SUBJECT that can lead to a given result. */
typedef struct inquiry {
    range_query *query;
    ir_node *subject;
    unsigned steps_left;
} inquiry;

static range subject_at(const inquiry *q, ir_point point)
{
    return ir_has_run(q->subject, point) ? query_at(q->query, q->subject, point)
                                         : q->subject->op.type->varying;
}

static range subject_given(inquiry *q, ir_node *result, range among, ir_point point)
{
    among = range_intersect(among, query_at(q->query, result, point));
    if (range_is_empty(among))
        return q->subject->op.type->empty;
    range values = subject_at(q, point);
    if (!q->steps_left || !ir_is_stable_name(result))
        return values;
    q->steps_left--;
    if (chain_reaches(result, q->subject, CHAIN_DEPTH))
        return gori_given(q->query, result, among, point, q->subject, values);
    if (chain_continues(result) && (result->arity == 1 || ir_is_number(result->operands[1]))) {
        range operands[MAX_ARITY];
        query_operands(q->query, result, point, operands);
        return subject_given(q, result->operands[0], op_solve(&result->op, 0, among, operands),
                             point);
    }
    if (result->kind == IR_CALL)
        return passed_given(q->query, result, among, q->subject, values);
    if (result->kind != IR_PHI || ir_heads_loop(result->block))
        return values;
    range all = values->type->empty;
    for (unsigned i = 0; i < result->arity; i++)
        all = range_union(
            all, subject_given(q, result->operands[i], among, ir_along(&result->block->preds[i])));
    return range_intersect(values, all);
}

static range subject_on_return(range_query *query, ir_node *subject, int sign)
{
    const ir_function *function = subject->block->function;
    inquiry q = {query, subject, MAX_STEPS};
    range all = subject->op.type->empty;
    for (unsigned i = 0; i < function->block_count; i++) {
        const ir_node *exit = ir_live_return(function->ordered[i]);
        if (!exit)
            continue;
        ir_point end = ir_before(exit);
        ir_node *result = ir_returned_value(exit);
        if (result && has_sign(result))
            all = range_union(all, subject_given(&q, result, of_sign(result->op.type, sign), end));
        else
            all = range_union(all, subject_at(&q, end));
    }
    return all;
}

typedef struct listing {
    range_query *query;
    range_pool *pool;
    const admission *first;
    unsigned subject_count;
} listing;

static void add_admission(listing *list, ir_node *subject, admission_kind kind, pointee place)
{
    if (!subject || !ir_is_stable_name(subject) || subject->op.type->kind == TYPE_POINTER ||
        list->subject_count++ >= MAX_SUBJECTS)
        return;
    admission found = {kind, place, .next = list->first};
    bool narrows = false;
    for (int sign = 0; sign < SIGNS; sign++) {
        range values = subject_on_return(list->query, subject, sign);
        narrows |= !range_is_empty(values) && !range_within(ir_known(subject), values);
        found.by_sign[sign] = range_copy(list->pool, values);
    }
    if (narrows)
        list->first = ARENA_COPY(&list->pool->memory, &found);
}

/* Sets *IS_WRITTEN if the function writes the string on some path. */
static string_facts string_on_return(range_query *query, ir_node *parameter, bool *is_written)
{
    const ir_function *function = parameter->block->function;
    string_facts all = string_none();
    for (unsigned i = 0; i < function->block_count; i++) {
        const ir_node *exit = ir_live_return(function->ordered[i]);
        if (!exit)
            continue;
        string_facts left = strings_measure(query, exit, parameter, false, STRING_DEPTH);
        *is_written |= left.origin == STRING_WRITTEN;
        all = string_union(all, left);
    }
    return all;
}

/* False unless the function writes the string that PARAMETER points at. */
static bool add_written_length(listing *list, ir_node *parameter, unsigned argument)
{
    static const call_summary empty_string = {.target = {.starts_empty = true}};
    const ir_function *function = parameter->block->function;
    if (parameter->op.type->kind != TYPE_POINTER || !function->guesses->points_at_bytes(parameter))
        return false;
    bool is_written = false, is_changed = false;
    admission found = {ADMITS_LENGTH, {argument, 0}, .next = list->first};
    string_facts left = string_on_return(list->query, parameter, &is_written);
    text_length length = left.length;
    if (length.most >= UNBOUNDED && left.is_fresh_copy) {
        found.kind = ADMITS_COPY;
        length.most = length.likely;
    } else if (length.most >= UNBOUNDED && !parameter->summary) {
        parameter->summary = &empty_string;
        length = string_on_return(list->query, parameter, &is_changed).length;
        parameter->summary = NULL;
        found.kind = ADMITS_GROWTH;
    }
    if ((is_written || is_changed) && length.most < UNBOUNDED) {
        const range_type *size = type_integer(list->pool, function->pointer_precision, false);
        for (int sign = 0; sign < SIGNS; sign++)
            found.by_sign[sign] = irange_between(size, length.least, length.most);
        list->first = ARENA_COPY(&list->pool->memory, &found);
    }
    return is_written;
}

static bool measures_parameter(const ir_node *node, ir_node *const *parameters, pointee *place)
{
    if (!strings_is_strlen(node) || !node->operands[0])
        return false;
    for (*place = (pointee){0, 0}; place->argument < MAX_PARAMETERS; place->argument++)
        if (parameters[place->argument] == node->operands[0])
            return true;
    return false;
}

const admission *admissions_of(ir_function *callee, range_query *query, range_pool *pool)
{
    listing list = {.query = query, .pool = pool};
    ir_node *parameters[MAX_PARAMETERS] = {0};
    bool exists = true, is_restricted = false;
    for (unsigned i = 0; exists && i < MAX_PARAMETERS; i++) {
        parameters[i] = callee->calls->parameter(callee, i, &exists);
        add_admission(&list, parameters[i], ADMITS_VALUE, (pointee){i, 0});
        /* A strlen of the parameter says nothing about a string that the callee overwrites. */
        if (parameters[i] && add_written_length(&list, parameters[i], i))
            parameters[i] = NULL;
    }
    for (unsigned i = 0; i < callee->block_count; i++) {
        for (ir_node *node = callee->ordered[i]->first; node; node = node->next) {
            pointee place;
            if (node->kind == IR_LOAD && node->id &&
                callee->memory->through_parameter(node, &place, &is_restricted))
                add_admission(&list, node, ADMITS_POINTEE, place);
            else if (node->kind == IR_CALL && measures_parameter(node, parameters, &place))
                add_admission(&list, node, ADMITS_LENGTH, place);
        }
    }
    return list.first;
}

static bool has_admissions(ranger *self, ir_node *call)
{
    if (call->op.type)
        define_value(self, call);
    else
        calls_summary(self, call);
    return first_admission(call);
}

range admitted_value(ranger *self, ir_node *name, ir_point point, range values)
{
    if (values->type->kind == TYPE_POINTER)
        return values;
    ir_node *calls[MAX_CALLS];
    unsigned count = self->function->guesses->calls_given(name, calls, MAX_CALLS);
    for (ir_node **call = calls; call < calls + count; call++)
        if (ir_has_run(*call, point) && has_admissions(self, *call))
            values = passed_given(&self->query, *call, result_at(&self->query, *call, point), name,
                                  values);
    return values;
}

static bool takes_pointer(const ir_node *call)
{
    for (unsigned i = 0; i < call->arity; i++)
        if (call->operands[i] && call->operands[i]->op.type->kind == TYPE_POINTER)
            return true;
    return false;
}

range admitted_pointee(ranger *self, const ir_node *load, range values)
{
    const struct ir_memory_reader *memory = self->function->memory;
    if (values->type->kind == TYPE_POINTER)
        return values;
    FOR_EACH_WRITE_BEFORE (walk, load, MAX_STATES) {
        if (memory->write_of(walk.state, load).kind != WRITE_ELSEWHERE)
            break;
        ir_node *call = self->function->guesses->writer_of(walk.state);
        if (!call || call->kind != IR_CALL || !takes_pointer(call) || !has_admissions(self, call))
            continue;
        range result = result_at(&self->query, call, ir_before(load));
        for (const admission *item = first_admission(call); item; item = item->next)
            if (item->kind == ADMITS_POINTEE && memory->is_pointee(load, call, item->place))
                values =
                    range_intersect(values, unit_import(let_through(item, result), values->type));
    }
    return values;
}

range admitted_length(range_query *query, ir_node *call, admission_kind kind, unsigned argument,
                      ir_point point)
{
    range result = result_at(query, call, point);
    if (!call->op.type && query->look_into)
        query->look_into(query, call);
    for (const admission *item = first_admission(call); item; item = item->next)
        if (item->kind == kind && item->place.argument == argument)
            return let_through(item, result);
    return NULL;
}
