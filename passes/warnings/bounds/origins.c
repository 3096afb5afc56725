#include "passes/warnings/bounds/origins.h"

#include "ir/order.h"
#include "passes/warnings/guesses/strings.h"

/* Memory states visited for one value, joins inside one detour, and loads in one state. */
enum { MAX_STATES = 48, MAX_JOINS = 16, MAX_LOADS = 4 };

typedef struct memory_walk {
    analysis *a;
    /* A load, or a call on a container. */
    const ir_node *subject;
    unsigned steps_left;
    /* The join that is being passed, the joins between it and its dominator, and the state at the
       end of that. */
    const ir_block *join;
    unsigned join_count;
    const ir_block *joins[MAX_JOINS];
    memory_state above;
} memory_walk;

static bool leaves_alone(const memory_walk *walk, memory_state state)
{
    analysis *a = walk->a;
    if (walk->subject->kind == IR_LOAD) {
        const memory_write write = a->function->memory->write_of(state, walk->subject);
        if (write.kind == WRITE_EXACT && write.node && ir_is_number(write.node))
            map_add(&a->stored_constants, ir_arena(a->function), walk->subject->id, write.node);
        return write.kind == WRITE_ELSEWHERE;
    }
    const container_effect effect = a->host->effect_on_container(state, walk->subject);
    ir_container_call use;
    if (effect != CONTAINER_CALLED)
        return effect == CONTAINER_UNTOUCHED;
    const ir_node *call = a->function->guesses->writer_of(state);
    return call && a->host->container_call(call, &use) && use.action < CONTAINER_SETS_SIZE;
}

/* Whether nothing changes the subject between the dominator of the walk's join and STATE. */
static bool is_clear_up_to(memory_walk *walk, memory_state state)
{
    const struct ir_memory_reader *memory = walk->a->function->memory;
    for (;; state = memory->previous_state(state, 0)) {
        if (state.block != walk->join && ir_dominates(state.block, walk->join)) {
            walk->above = state;
            return true;
        }
        if (state.kind != STATE_WRITTEN)
            break;
        if (!walk->steps_left || !leaves_alone(walk, state))
            return false;
        walk->steps_left--;
    }
    for (unsigned i = 0; i < walk->join_count; i++)
        if (walk->joins[i] == state.block)
            return true;
    if (walk->join_count == MAX_JOINS)
        return false;
    walk->joins[walk->join_count++] = state.block;
    for (unsigned i = 0; i < ir_read(state.block)->pred_count; i++)
        if (!is_clear_up_to(walk, memory->previous_state(state, i)))
            return false;
    return true;
}

/* Moves *STATE, which is not a written one, up to its dominator. */
static bool pass_join(memory_walk *walk, memory_state *state)
{
    walk->join = state->block;
    walk->join_count = 0;
    if (state->kind != STATE_JOINED || !is_clear_up_to(walk, *state))
        return false;
    *state = walk->above;
    return true;
}

static bool take_step(memory_walk *walk)
{
    return walk->steps_left && walk->steps_left--;
}

static ir_node *earlier_value(analysis *a, ir_node *load)
{
    const struct ir_memory_reader *memory = a->function->memory;
    ir_place place;
    if (!memory->place_of(load, &place))
        return load;
    memory_walk walk = {.a = a, .subject = load, .steps_left = MAX_STATES};
    for (memory_state state = memory->state_before(load); take_step(&walk);) {
        ir_node *loads[MAX_LOADS];
        const unsigned count = memory->loads_in(state, load, loads, MAX_LOADS);
        for (unsigned i = 0; i < count; i++)
            if (ir_dominates(loads[i]->block, load->block) &&
                ir_has_run(ir_definition(loads[i]), ir_before(load)))
                return loads[i];
        if (state.kind != STATE_WRITTEN) {
            if (!pass_join(&walk, &state))
                break;
            continue;
        }
        const memory_write write = memory->write_of(state, load);
        if (write.kind == WRITE_EXACT && write.node)
            return write.node;
        if (write.kind != WRITE_ELSEWHERE)
            break;
        state = memory->previous_state(state, 0);
    }
    return load;
}

ir_node *constant_stored_for(const analysis *a, const ir_node *load)
{
    return map_get(&a->stored_constants, load->id);
}

/* VALUE may be null. */
static const ir_sum *new_sum(analysis *a, ir_node *value, num constant)
{
    ir_sum *sum = ARENA_NEW(ir_arena(a->function), ir_sum, 1);
    sum->constant = constant;
    ir_sum_add(sum, value, 1, SUM_CAPACITY);
    return sum;
}

const ir_sum *container_size_before(analysis *a, ir_node *call)
{
    const struct ir_memory_reader *memory = a->function->memory;
    ir_container_call use;
    if (!a->host->container_call(call, &use))
        return NULL;
    if (use.fixed_count != SIZE_UNKNOWN)
        return new_sum(a, NULL, use.fixed_count);
    memory_walk walk = {.a = a, .subject = call, .steps_left = MAX_STATES};
    num added = 0;
    for (memory_state state = memory->state_before(call); take_step(&walk);) {
        if (state.kind != STATE_WRITTEN) {
            if (!pass_join(&walk, &state))
                break;
            continue;
        }
        const container_effect effect = a->host->effect_on_container(state, call);
        if (effect == CONTAINER_MAY_CHANGE)
            break;
        if (effect == CONTAINER_CALLED) {
            ir_node *earlier = a->function->guesses->writer_of(state);
            if (!earlier || !a->host->container_call(earlier, &use) ||
                use.action == CONTAINER_CHANGES)
                break;
            if (use.action == CONTAINER_SETS_SIZE)
                return new_sum(a, use.operand, added);
            if (use.action == CONTAINER_SIZE && earlier->id)
                return new_sum(a, earlier, added);
            added += use.action == CONTAINER_GROWS;
        }
        state = memory->previous_state(state, 0);
    }
    return NULL;
}

bool string_length_before(analysis *a, const ir_node *call, unsigned argument, ir_sum *length)
{
    const linear exact =
        strings_measure(&a->plain_query, call, call->operands[argument], false, STRING_DEPTH).exact;
    *length = (ir_sum){.constant = exact.constant};
    for (unsigned i = 0; !exact.invalid && i < exact.count; i++)
        ir_sum_add(length, exact.terms[i].name, exact.terms[i].factor, SUM_CAPACITY);
    return !exact.invalid;
}

static const ir_sum *find_origin(analysis *a, ir_node *name)
{
    ir_container_call use;
    if (name->kind == IR_CALL && a->host->container_call(name, &use))
        return use.action == CONTAINER_SIZE ? container_size_before(a, name) : NULL;
    ir_sum length;
    if (name->kind == IR_CALL && strings_is_strlen(name))
        return string_length_before(a, name, 0, &length) && length.count <= 1 &&
                       length.addends[0].value != name
                   ? ARENA_COPY(ir_arena(a->function), &length)
                   : NULL;
    ir_node *same = name->kind == IR_LOAD ? earlier_value(a, name) : a->host->first_of(name);
    return same != name && same->op.type == name->op.type ? new_sum(a, same, 0) : NULL;
}

const ir_sum *origin_of(analysis *a, ir_node *name)
{
    static ir_sum none;
    if (name->kind != IR_LOAD && name->kind != IR_CALL && name->kind != IR_OPERATION)
        return NULL;
    const ir_sum *origin = map_get(&a->origins, name->id);
    if (!origin) {
        origin = find_origin(a, name);
        map_add(&a->origins, ir_arena(a->function), name->id, (void *)(origin ? origin : &none));
    }
    return origin == &none ? NULL : origin;
}
