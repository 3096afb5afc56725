#include "testsuite/unit/interpret.h"

#include "testsuite/unit/evaluate.h"
#include "testsuite/unit/integer-samples.h"
#include "testsuite/unit/reals.h"

/* Blocks visited in one run and in all.  A run is long enough to wrap an 8-bit counter. */
enum { MAX_RUNS = 256, RUN_VISITS = 800, SHORT_RUN_VISITS = 60, ALL_VISITS = 5000 };
/* Parameters with no more bits than this in all take every value. */
enum { EXHAUSTIVE_BITS = 8 };
enum { STEADY_PERIOD = 24 };

/* How one run picks its inputs.  Small and related ones get past tests and make loops end. */
typedef enum { INPUTS_SMALL, INPUTS_RELATED, INPUTS_EXTREME, INPUT_STYLES } input_style;

typedef struct machine {
    host_function *function;
    uint64_t seed;
    trace log;
    num *values, *incoming;
    VECTOR(const host_value *) constants;
    input_style style;
    /* In this run, an opaque value seldom changes, which drives sums to their limits. */
    bool is_steady;
    /* If set, every load reads this. */
    const num *loaded;
    unsigned visits;
} machine;

static num wrapped(const range_type *type, num value)
{
    const range_type *types[] = {type};
    evaluate(&(operation){.type = type, .code = OP_CONVERT}, types, &value, &value);
    return value;
}

/* A value next to one of the function's constants, or to that of an earlier name. */
static num related_value(machine *m, const host_value *name)
{
    const host_value *other = m->function->names.items[random_below(&m->seed, name->id)];
    if (m->constants.count && (other == name || !random_below(&m->seed, 3)))
        other = m->constants.items[random_below(&m->seed, m->constants.count)];
    const range_type *type = name->op.type;
    if (other == name || other->op.type->kind == TYPE_FLOAT)
        return sample_value(&m->seed, type);
    num near = other->id ? m->values[other->id] : other->number;
    return wrapped(type, num_add(type_arena(type), near, (num)random_below(&m->seed, 5) - 2));
}

static num any_value(machine *m, const host_value *name)
{
    const range_type *type = name->op.type;
    if (type->kind == TYPE_FLOAT)
        return real_to_num(type, real_sample(&m->seed));
    input_style style = random_below(&m->seed, 4) ? m->style : random_below(&m->seed, INPUT_STYLES);
    num value = 0;
    if (style == INPUTS_SMALL)
        value = wrapped(type, random_below(&m->seed, 1 + random_below(&m->seed, 12)));
    else
        value = style == INPUTS_RELATED ? related_value(m, name) : sample_value(&m->seed, type);
    return name->known && !irange_contains(name->known, value)
               ? sample_member(&m->seed, name->known)
               : value;
}

static num value_of(machine *m, const host_value *value)
{
    if (value->kind == IR_UNDEFINED)
        return any_value(m, value);
    return value->id ? m->values[value->id] : value->number;
}

/* Pointer arithmetic that may not wrap stays within one object, and so within the addresses. */
static bool leaves_memory(const operation *op, const num *operands, num result)
{
    bool goes_down = num_lt(op->type->max / 2, operands[1]) || operands[1] < 0;
    return op->code == OP_POINTER_PLUS && !overflow_yields_value(op->overflow) &&
           goes_down != num_lt(result, operands[0]);
}

static bool compute(machine *m, const host_value *statement, num *result)
{
    const operation *op = &statement->op;
    const range_type *types[MAX_ARITY] = {op->type};
    num operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < statement->operands.count; i++) {
        types[i] = statement->operands.items[i]->op.type;
        operands[i] = value_of(m, statement->operands.items[i]);
    }
    if (op->type->kind == TYPE_FLOAT || types[0]->kind == TYPE_FLOAT)
        return real_evaluate(op, types, operands, result);
    return evaluate(op, types, operands, result) &&
           (op->type->kind != TYPE_POINTER || !leaves_memory(op, operands, *result));
}

/* False if the run is discarded.  Sets *CHOICE to what a branch or a switch goes by. */
static bool execute(machine *m, const host_value *statement, num *choice)
{
    switch (statement->kind) {
    case IR_PHI:
        return true;
    case IR_OPERATION:
        return compute(m, statement, &m->values[statement->id]);
    case IR_ASSUME:
    case IR_BRANCH:
        return compute(m, statement, choice) && (*choice || statement->kind == IR_BRANCH);
    case IR_SWITCH:
        *choice = value_of(m, statement->operands.items[0]);
        return true;
    default:
        if (statement->kind == IR_LOAD && m->loaded)
            m->values[statement->id] = wrapped(statement->op.type, *m->loaded);
        else if (statement->id && statement->kind != IR_PARAMETER &&
                 (!m->is_steady || !random_below(&m->seed, STEADY_PERIOD)))
            m->values[statement->id] = any_value(m, statement);
        return true;
    }
}

static const host_edge *choose_edge(machine *m, const host_block *block, num choice)
{
    if (!block->succs.count)
        return NULL;
    host_edge *const *succs = block->succs.items;
    if (succs[0]->kind == EDGE_IF_TRUE)
        return succs[!choice];
    if (succs[0]->kind != EDGE_IF_CASE)
        return succs[random_below(&m->seed, block->succs.count)];
    for (unsigned i = 0; i < block->cases.count; i++)
        if (num_le(block->cases.items[i].low, choice) && num_le(choice, block->cases.items[i].high))
            return block->cases.items[i].edge;
    return succs[0];
}

/* The PHIs of a block all read before any is set. */
static void cross(machine *m, const host_edge *edge)
{
    host_value *const *phis = edge->to->statements.items;
    unsigned count = 0;
    for (; count < edge->to->statements.count && phis[count]->kind == IR_PHI; count++)
        m->incoming[count] = value_of(m, phis[count]->operands.items[edge->pred_index]);
    for (unsigned i = 0; i < count; i++)
        m->values[phis[i]->id] = m->incoming[i];
}

static visit visit_block(machine *m, const host_block *block)
{
    visit seen = {.block = block, .reached = IR_BLOCK_END};
    num choice = 0;
    for (unsigned i = 0; i < block->statements.count && seen.reached == IR_BLOCK_END; i++)
        if (!execute(m, block->statements.items[i], &choice))
            seen.reached = block->statements.items[i]->position;
    if (seen.reached == IR_BLOCK_END)
        seen.left_by = choose_edge(m, block, choice);
    size_t size = (m->function->names.count + 1) * sizeof(num);
    seen.values = memcpy(arena_alloc(host_arena(m->function), size), m->values, size);
    VECTOR_PUSH(host_arena(m->function), m->log.visits[block->id], seen);
    VECTOR_PUSH(host_arena(m->function), m->log.history, seen);
    m->visits++;
    return seen;
}

static void run(machine *m, unsigned visit_limit)
{
    m->log.runs++;
    const host_block *block = m->function->blocks.items[0];
    for (unsigned i = 0; i < visit_limit; i++) {
        visit seen = visit_block(m, block);
        if (!seen.left_by) {
            ++*(seen.reached == IR_BLOCK_END ? &m->log.returned : &m->log.discarded);
            return;
        }
        cross(m, seen.left_by);
        block = seen.left_by->to;
    }
}

static unsigned parameter_bits(const host_block *entry)
{
    unsigned bits = 0;
    for (unsigned i = 0; i < entry->statements.count; i++) {
        const range_type *type = entry->statements.items[i]->op.type;
        bits += type->kind == TYPE_FLOAT ? 64 : type->precision;
    }
    return bits;
}

static void set_parameters(machine *m, const host_block *entry)
{
    /* An odd multiplier goes through all patterns, in an order that is varied from the start. */
    unsigned pattern = m->log.runs * 157;
    bool is_exhaustive = parameter_bits(entry) <= EXHAUSTIVE_BITS;
    m->style = random_below(&m->seed, INPUT_STYLES);
    for (unsigned i = 0; i < entry->statements.count; i++) {
        const host_value *name = entry->statements.items[i];
        num *value = &m->values[name->id];
        if (is_exhaustive) {
            *value = wrapped(name->op.type, pattern);
            pattern >>= name->op.type->precision;
        }
        if (!is_exhaustive ||
            !host_range_has(name->known ? name->known : name->op.type->varying, *value))
            *value = any_value(m, name);
    }
}

static void set_opaque_values(machine *m)
{
    m->is_steady = !random_below(&m->seed, 3);
    for (unsigned i = 0; m->is_steady && i < m->function->names.count; i++) {
        const host_value *name = m->function->names.items[i];
        if (name->kind == IR_OPAQUE || name->kind == IR_CALL || name->kind == IR_LOAD)
            m->values[name->id] = any_value(m, name);
    }
}

static void list_constants(machine *m, const host_block *block)
{
    for (unsigned i = 0; i < block->statements.count; i++) {
        const host_value *statement = block->statements.items[i];
        for (unsigned k = 0; k < statement->operands.count; k++)
            if (statement->operands.items[k]->kind == IR_CONSTANT)
                VECTOR_PUSH(host_arena(m->function), m->constants, statement->operands.items[k]);
    }
}

static machine machine_for(host_function *function, uint64_t seed)
{
    arena *memory = host_arena(function);
    machine m = {.function = function, .seed = seed};
    m.log.visits = ARENA_NEW(memory, visit_list, function->blocks.count);
    m.values = ARENA_NEW(memory, num, function->names.count + 1);
    m.incoming = ARENA_NEW(memory, num, function->names.count + 1);
    for (unsigned i = 0; i < function->blocks.count; i++)
        list_constants(&m, function->blocks.items[i]);
    return m;
}

trace interpret_once(host_function *function, const num *arguments, unsigned visit_limit)
{
    machine m = machine_for(function, 1);
    const host_block *entry = function->blocks.items[0];
    for (unsigned i = 0; i < entry->statements.count; i++) {
        const host_value *name = entry->statements.items[i];
        m.values[name->id] = wrapped(name->op.type, arguments[i]);
    }
    m.loaded = &arguments[entry->statements.count];
    run(&m, visit_limit);
    return m.log;
}

trace interpret(host_function *function, uint64_t seed)
{
    machine m = machine_for(function, seed);
    while (m.log.runs < MAX_RUNS && m.visits < ALL_VISITS) {
        set_parameters(&m, function->blocks.items[0]);
        set_opaque_values(&m);
        /* Endless loops must leave room for other inputs. */
        run(&m, m.visits < ALL_VISITS / 3 ? RUN_VISITS : SHORT_RUN_VISITS);
    }
    return m.log;
}
