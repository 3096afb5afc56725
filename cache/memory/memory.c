/* The range of a load, from the stores and the loads that come before it. */
#include "cache/solver.h"
#include "ir/order.h"

#include <limits.h>

/* Memory states visited for one access: few as a rule, and more for a local object. */
enum { SHARED_STEPS = 40, LOCAL_STEPS = 400, LOADS_PER_STATE = 4 };

/* The search for the value of one place. */
typedef struct memory_search {
    const ir_node *access;
    const range_type *type;
    object_kind object;
    unsigned steps_left;
    /* Whether to ignore what the place held before the function set it, and whether the walk has
       reached that state. */
    bool skips_unset, reached_unset;
    map joins;
} memory_search;

/* The place's value at a virtual PHI. */
typedef struct memory_join {
    fact base;
    memory_search *search;
    memory_state state;
    /* The walk has gone above the definition of a name in the address, so the same expression may
       now denote another place. */
    bool is_loose;
} memory_join;

static range value_in(ranger *self, memory_search *search, memory_state state, ir_point point,
                      bool is_loose, ir_node **same);

static range compute_join(ranger *self, fact *f)
{
    const memory_join *join = (const memory_join *)f;
    const ir_block *block = ir_read(join->state.block);
    range all = join->search->type->empty;
    for (int back = 0; back < 2; back++) {
        for (unsigned i = 0; i < block->pred_count && !range_is_varying(all); i++) {
            const ir_edge *edge = &block->preds[i];
            if (edge->dead || ir_is_back_edge(edge) != back)
                continue;
            /* The last statement may not have completed, or longjmp may have come from anywhere. */
            if (edge->kind == EDGE_IRREGULAR)
                return all->type->varying;
            solver_guess(f, all);
            memory_state state = self->function->memory->previous_state(join->state, i);
            all = range_union(
                all, value_in(self, join->search, state, ir_along(edge), join->is_loose, NULL));
        }
    }
    return all;
}

static const fact_rule join_rule = {.compute = compute_join, .is_join = true};

static range value_at_join(ranger *self, memory_search *search, memory_state state, bool is_loose)
{
    is_loose = is_loose || !self->function->memory->address_is_fixed(search->access, state.block);
    if (is_loose && search->object == OBJECT_UNKNOWN)
        return search->type->varying;
    uint64_t key = map_pair(is_loose, state.block->id);
    memory_join *join = map_get(&search->joins, key);
    if (!join) {
        arena *memory = ir_arena(self->function);
        join = arena_alloc(memory, sizeof *join);
        *join = (memory_join){
            .base = {.rule = &join_rule, .unknown = search->type->varying},
            .search = search,
            .state = state,
            .is_loose = is_loose,
        };
        map_add(&search->joins, memory, key, join);
    }
    return solver_value(self, &join->base);
}

/* The last load of the place in STATE that dominates POINT. */
static ir_node *earlier_load(ranger *self, const memory_search *search, memory_state state,
                             ir_point point)
{
    ir_node *loads[LOADS_PER_STATE], *last = NULL;
    unsigned count =
        self->function->memory->loads_in(state, search->access, loads, LOADS_PER_STATE);
    for (unsigned i = 0; i < count; i++)
        if (ir_has_run(ir_definition(loads[i]), point) &&
            (!last || ir_has_run(last, ir_before(loads[i]))))
            last = loads[i];
    return last;
}

static range value_of(ranger *self, const memory_search *search, ir_node *value, ir_point point)
{
    range values = flow_at(self, value, point);
    if (values->type == search->type)
        return values;
    bool are_integers = values->type->kind != TYPE_FLOAT && search->type->kind != TYPE_FLOAT;
    return are_integers ? irange_cast(values, search->type) : search->type->varying;
}

/* Whether a variable index may take ACCESS out of its object without stopping the program. */
static bool may_stray(const ir_node *access)
{
    return access->block->function->survives_faults && access->operand_count > access->arity;
}

/* The same reference in two iterations of a loop may overlap in part: an index may count bytes,
   whatever the size of the access. */
static bool may_straddle(const memory_search *search)
{
    return search->type->precision > CHAR_BIT;
}

static range value_of_whole(ranger *self, const memory_search *search, memory_state state,
                            const memory_write *write, ir_point point)
{
    if (write->node)
        return may_stray(search->access) ? search->type->varying
                                         : value_of(self, search, write->node, point);
    ir_place place;
    self->function->memory->contents_written(state, search->access, &place);
    return table_values(self, search->access, &place);
}

static const output *output_of(ranger *self, const memory_search *search, ir_node *call)
{
    const call_summary *summary = calls_summary(self, call);
    for (unsigned i = 0; summary && i < summary->output_count; i++)
        if (self->function->memory->is_pointee(search->access, call, summary->outputs[i].place))
            return &summary->outputs[i];
    return NULL;
}

static range value_when_unset(memory_search *search)
{
    search->reached_unset = true;
    return search->skips_unset ? search->type->empty : search->type->varying;
}

/* The place's value at POINT, where memory is in STATE.  Sets *SAME if some value must equal it. */
static range value_in(ranger *self, memory_search *search, memory_state state, ir_point point,
                      bool is_loose, ir_node **same)
{
    const struct ir_memory_reader *memory = self->function->memory;
    range all = search->type->empty;
    for (; search->steps_left && !range_is_varying(all); state = memory->previous_state(state, 0)) {
        search->steps_left--;
        memory_write write = {WRITE_EXACT,
                              is_loose ? NULL : earlier_load(self, search, state, point)};
        if (!write.node && state.kind == STATE_INITIAL)
            return range_union(all, value_when_unset(search));
        if (!write.node && state.kind == STATE_JOINED)
            return range_union(all, value_at_join(self, search, state, is_loose));
        if (!write.node)
            write = memory->write_of(state, search->access);

        if (write.kind == WRITE_EXACT && !is_loose) {
            if (same)
                *same = write.node;
            return range_union(all, value_of(self, search, write.node, point));
        }
        if (write.kind == WRITE_ELSEWHERE)
            continue;
        if (write.kind == WRITE_EXACT && may_straddle(search))
            break;
        same = NULL;
        if (write.kind == WRITE_EXACT || write.kind == WRITE_MAYBE) {
            all = range_union(all, value_of(self, search, write.node, point));
            continue;
        }
        if (write.kind == WRITE_ALL)
            return range_union(all, value_of_whole(self, search, state, &write, point));
        if (write.kind == WRITE_END && search->object == OBJECT_LOCAL)
            return range_union(all, value_when_unset(search));
        const output *out =
            write.kind == WRITE_BY_CALL && !is_loose ? output_of(self, search, write.node) : NULL;
        if (!out)
            break;
        all = range_union(all, unit_import(out->values, search->type));
        if (!out->may_be_unchanged)
            return all;
    }
    return search->type->varying;
}

static memory_search *new_search(ranger *self, const ir_node *access, const range_type *type,
                                 object_kind object)
{
    memory_search *search = arena_alloc(ir_arena(self->function), sizeof *search);
    unsigned steps = object == OBJECT_LOCAL ? LOCAL_STEPS : SHARED_STEPS;
    *search = (memory_search){access, type, object, .steps_left = steps};
    return search;
}

/* A pass over the whole function runs after GCC has removed redundant loads.  It has little use for
   what else a walk finds, unless the value is tested. */
static bool is_worth_a_walk(const ranger *self, const ir_node *load, const ir_place *place)
{
    if (self->effort != EFFORT_FULL)
        return false;
    return !self->is_indexed || self->options.follows_every_load ||
           (load->op.type->kind != TYPE_POINTER && (load->sites || place->kind == OBJECT_LOCAL));
}

static range walk_back(ranger *self, ir_node *load, const ir_place *place)
{
    name_state *state = load->state;
    if (!state->search)
        state->search = new_search(self, load, load->op.type, place->kind);
    ir_node *same = NULL;
    memory_state start = self->function->memory->state_before(load);
    range values = value_in(self, state->search, start, ir_before(load), false, &same);
    if (same && !load->same_as && same->op.type == load->op.type &&
        (ir_is_stable_name(same) ||
         (self->options.equates_loads_with_constants && same->kind == IR_CONSTANT)))
        load->same_as = same;
    return values;
}

static range compute_load(ranger *self, fact *f)
{
    ir_node *load = f->name;
    range values = ir_known(load);
    ir_place place;
    if (!self->function->memory->place_of(load, &place))
        return values;
    if (place.kind == OBJECT_CONSTANT)
        return range_intersect(values, table_values(self, load, &place));
    if (place.kind == OBJECT_STATIC && place.slot && (self->unit || self->hooks) &&
        !may_stray(load)) {
        range stored = self->unit ? unit_slot_values(self->unit, place.slot, load->op.type)
                                  : self->hooks->stored_values(self, load, &place);
        if (!range_is_varying(stored) && !(self->unit && self->unit->slots_hold_initial_values))
            stored = range_union(stored, table_values(self, load, &place));
        values = range_intersect(values, stored);
    }
    if (load->state->is_resolved && load->same_as)
        values = range_intersect(values, flow_at(self, load->same_as, ir_before(load)));
    else if (is_worth_a_walk(self, load, &place))
        values = range_intersect(values, walk_back(self, load, &place));
    return self->hooks ? self->hooks->narrow_load(self, load, values) : values;
}

const fact_rule load_rule = {.compute = compute_load};

range memory_if_set(ranger *self, ir_node *load)
{
    name_state *state = state_of(self, load);
    ir_place place;
    if (!state->search_if_set) {
        if (!self->function->memory->place_of(load, &place) || place.kind != OBJECT_LOCAL ||
            may_stray(load))
            return load->op.type->varying;
        state->search_if_set = new_search(self, load, load->op.type, OBJECT_LOCAL);
        state->search_if_set->skips_unset = true;
    }
    memory_state start = self->function->memory->state_before(load);
    range values = value_in(self, state->search_if_set, start, ir_before(load), false, NULL);
    return range_is_empty(values) ? values->type->varying : values;
}

range memory_at_return(ranger *self, const ir_node *store, const ir_node *exit, bool *unchanged)
{
    memory_search *search = new_search(self, store, store->operands[0]->op.type, OBJECT_UNKNOWN);
    search->skips_unset = true;
    memory_state start = self->function->memory->state_before(exit);
    range values = value_in(self, search, start, ir_before(exit), false, NULL);
    *unchanged |= search->reached_unset;
    return values;
}
