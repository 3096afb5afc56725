/* Loads that repeat an earlier load or store of the same place.

   GCC finds those whose references are spelled alike.  Inlining spells one place in many ways, such
   as `p->rows[i].end` and `*(&p->rows[i] + 8)`, so here addresses are compared as sums. */
#include "cache/engine.h"
#include "gori/chain.h"
#include "gori/relations/congruence.h"
#include "ir/order.h"

#include <limits.h>

/* For one load: the states visited, and the loads looked at in each.  For one value: the
   definitions followed to its loads, and to the loads in their addresses. */
enum { MAX_STATES = 48, LOADS_PER_STATE = 24, MAX_INPUTS = 48 };

typedef struct repeat_search {
    ranger *engine;
    ir_node *load;
    const access_address *address;
    unsigned *inputs_left;
    /* The states that are yet to be visited come after those that have been. */
    memory_state states[MAX_STATES];
    unsigned count;
    /* The access at which the paths so far have ended. */
    const ir_node *source;
} repeat_search;

static void resolve(ranger *self, ir_node *value, unsigned *inputs_left);

/* Null if it is not known. */
static const access_address *address_of(ranger *self, const ir_node *access)
{
    static const access_address unknown;
    uint64_t key = map_pair(access->position, access->block->id);
    const access_address *known = map_get(&self->addresses, key);
    if (!known) {
        arena *memory = ir_arena(self->function);
        access_address found;
        known = self->function->memory->address_of(access, &found) ? ARENA_COPY(memory, &found)
                                                                   : &unknown;
        map_add(&self->addresses, memory, key, (void *)known);
    }
    return known == &unknown ? NULL : known;
}

static bool is_same_term(const repeat_search *search, const ir_addend *own, const ir_addend *other)
{
    if (own->factor != other->factor || own->value == other->value)
        return own->factor == other->factor;
    resolve(search->engine, other->value, search->inputs_left);
    return congruent(&search->engine->query, own->value, other->value, ir_before(search->load),
                     NULL);
}

/* Whether OTHER lies a constant distance from the load's address. */
static bool has_same_base(const repeat_search *search, const access_address *other)
{
    const ir_sum *own = &search->address->sum;
    if (other->object != search->address->object || other->sum.count != own->count)
        return false;
    unsigned matched = 0;
    for (unsigned i = 0; i < own->count; i++) {
        unsigned k = 0;
        while (k < own->count &&
               (matched >> k & 1 ||
                (other->sum.addends[k].value->id &&
                 !ir_has_run(other->sum.addends[k].value, ir_before(search->load))) ||
                !is_same_term(search, &own->addends[i], &other->sum.addends[k])))
            k++;
        if (k == own->count)
            return false;
        matched |= 1U << k;
    }
    return true;
}

/* How many bytes TO lies past FROM, going round the end of memory if need be. */
static uint64_t distance(const repeat_search *search, const access_address *from,
                         const access_address *to)
{
    unsigned unused = sizeof(uint64_t) * CHAR_BIT - search->engine->function->pointer_precision;
    return (to->offset - from->offset) << unused >> unused;
}

static bool reads_or_writes_place(const repeat_search *search, const ir_node *access,
                                  const ir_node *value)
{
    if (!value || value->op.type != search->load->op.type ||
        !ir_has_run(access, ir_before(search->load)))
        return false;
    const access_address *other = address_of(search->engine, access);
    return other && other->size == search->address->size &&
           !distance(search, search->address, other) && has_same_base(search, other);
}

static bool misses_place(const repeat_search *search, const ir_node *store)
{
    const access_address *own = search->address, *other = address_of(search->engine, store);
    return other && distance(search, own, other) >= (uint64_t)own->size &&
           distance(search, other, own) >= (uint64_t)other->size && has_same_base(search, other);
}

static ir_node *load_of_place(const repeat_search *search, memory_state state)
{
    ir_node *loads[LOADS_PER_STATE], *first = NULL;
    unsigned count =
        search->engine->function->memory->loads_in(state, NULL, loads, LOADS_PER_STATE);
    for (ir_node **load = loads; load < loads + count; load++)
        if (reads_or_writes_place(search, ir_definition(*load), *load) &&
            (!first || ir_has_run(*load, ir_before(first))))
            first = *load;
    return first;
}

static bool add_state(repeat_search *search, memory_state state)
{
    for (unsigned i = 0; i < search->count; i++)
        if (search->states[i].handle == state.handle)
            return true;
    if (search->count == MAX_STATES)
        return false;
    search->states[search->count++] = state;
    return true;
}

static bool end_path(repeat_search *search, const ir_node *access)
{
    if (!search->source)
        search->source = access;
    return search->source == access;
}

/* False if the place may get its value in STATE, from something other than the source. */
static bool visit(repeat_search *search, memory_state state)
{
    const struct ir_memory_reader *memory = search->engine->function->memory;
    const ir_node *earlier = load_of_place(search, state);
    if (earlier || state.kind == STATE_INITIAL)
        return earlier && end_path(search, earlier);
    if (state.kind == STATE_JOINED) {
        const ir_block *join = ir_read(state.block);
        for (unsigned i = 0; i < join->pred_count; i++)
            if (join->preds[i].kind == EDGE_IRREGULAR ||
                !add_state(search, memory->previous_state(state, i)))
                return false;
        return true;
    }
    const ir_node *store = memory->store_of(state);
    if (store && reads_or_writes_place(search, store, store->operands[0]))
        return end_path(search, store);
    return (memory->write_of(state, search->load).kind == WRITE_ELSEWHERE ||
            (store && misses_place(search, store))) &&
           add_state(search, memory->previous_state(state, 0));
}

/* Every path back from the load must end at one access, which dominates it.  No name in their
   addresses can then have changed in between. */
static void find_source(ranger *self, ir_node *load, unsigned *inputs_left)
{
    repeat_search search = {self, load, address_of(self, load), .inputs_left = inputs_left};
    if (!search.address)
        return;
    for (unsigned i = 0; i < search.address->sum.count; i++)
        resolve(self, search.address->sum.addends[i].value, inputs_left);
    add_state(&search, self->function->memory->state_before(load));
    for (unsigned i = 0; i < search.count; i++)
        if (!visit(&search, search.states[i]))
            return;
    if (!search.source)
        return;
    ir_node *same =
        search.source->kind == IR_STORE ? search.source->operands[0] : (ir_node *)search.source;
    if (!ir_is_stable_name(same) && !ir_is_number(same))
        return;
    load->same_as = same;
    VECTOR_PUSH(ir_arena(self->function), self->repeats, load);
    resolve(self, same, inputs_left);
}

static void resolve(ranger *self, ir_node *value, unsigned *inputs_left)
{
    if (!ir_is_stable_name(value) || !*inputs_left || state_of(self, value)->is_resolved)
        return;
    --*inputs_left;
    value->state->is_resolved = true;
    if (ir_definition(value)->kind == IR_LOAD && value->op.type->kind != TYPE_FLOAT)
        find_source(self, value, inputs_left);
    for (unsigned i = 0; value->kind == IR_OPERATION && i < value->arity; i++)
        resolve(self, value->operands[i], inputs_left);
}

void memory_find_repeats(ranger *self, const ir_node *user)
{
    unsigned inputs_left = MAX_INPUTS;
    for (unsigned i = 0; i < user->arity; i++)
        if (user->operands[i])
            resolve(self, user->operands[i], &inputs_left);
}
