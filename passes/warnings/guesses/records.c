#include "passes/warnings/guesses/records.h"

#include "ir/order.h"
#include "passes/warnings/guesses/context.h"

enum { MAX_STATES = 32 };

typedef struct member_search {
    ranger *engine;
    range_query *query;
    ir_function *function;
    record_member member;
    unsigned states_left;
    /* Until a whole structure has been moved, the engine knows the stores better. */
    bool has_moved;
} member_search;

static range value_in(member_search *s, memory_state state, address place);

static range value_at_join(member_search *s, memory_state state, const address *place)
{
    range all = s->member.type->empty;
    const ir_block *join = ir_read(state.block);
    if (ir_heads_loop(join))
        return s->member.type->varying;
    for (unsigned i = 0; i < join->pred_count && !range_is_varying(all); i++)
        if (!join->preds[i].dead)
            all = range_union(all,
                              value_in(s, s->function->memory->previous_state(state, i), *place));
    return all;
}

static bool is_given_to(const member_search *s, const ir_node *call, const address *place)
{
    for (unsigned i = 0; i < call->arity; i++) {
        address passed;
        if (!call->operands[i] || call->operands[i]->op.type->kind != TYPE_POINTER)
            continue;
        address_of_pointer(viewpoint_before(s->query, call), call->operands[i], &passed);
        if (address_shares_base(&passed, place) && s->function->guesses->may_write_through(call, i))
            return true;
    }
    return false;
}

static range value_stored(const member_search *s, const ir_node *store, bool is_exact)
{
    const range_type *type = s->member.type;
    ir_node *value = store->operands[0];
    if (s->has_moved && is_exact && value)
        return unit_import(query_at(s->query, value, ir_before(store)), type);
    ir_bytes bytes = s->function->guesses->stored_bytes(store);
    return bytes.start && !bytes.count && type->kind == TYPE_INTEGER ? type->zero : type->varying;
}

/* The member's values after WRITER, or null if the search goes on.  A copy moves PLACE. */
static range value_after(member_search *s, ir_node *writer, address *place)
{
    const struct ir_guess_reader *reader = s->function->guesses;
    viewpoint at = viewpoint_before(s->query, writer);
    range unknown = s->member.type->varying;
    ir_address to, from;
    bool is_move = reader->structure_moved(writer, &to, &from);
    if (writer->kind == IR_CALL && is_given_to(s, writer, place))
        return unknown;
    if (!is_move && writer->kind != IR_STORE)
        return writer->kind == IR_OPAQUE ? unknown : NULL;
    if ((!is_move && !reader->address_accessed(writer, &to)) || to.size == SIZE_UNKNOWN)
        return unknown;
    address target;
    address_of_step(at, &to, &target);
    if (!address_shares_base(&target, place))
        return NULL;
    linear inside = form_sum(place->offset, &target.offset, -1);
    if (inside.invalid || inside.count)
        return unknown;
    num first = inside.constant, end = first + s->member.size;
    if (end <= 0 || first >= to.size)
        return NULL;
    if (first < 0 || end > to.size)
        return unknown;
    if (!is_move)
        return value_stored(s, writer, to.size == s->member.size);
    if (writer->kind == IR_CALL)
        return context_returned_member(s->engine, s->query, writer,
                                       (record_member){first, s->member.size, s->member.type});
    address_of_step(at, &from, place);
    linear_add_constant(&place->offset, first, 1);
    s->has_moved = true;
    return !place->root && place->object.kind == OBJECT_LOCAL ? NULL : unknown;
}

static range value_in(member_search *s, memory_state state, address place)
{
    for (; s->states_left; state = s->function->memory->previous_state(state, 0)) {
        s->states_left--;
        if (state.kind == STATE_JOINED)
            return value_at_join(s, state, &place);
        if (state.kind != STATE_WRITTEN)
            break;
        ir_node *writer = s->function->guesses->writer_of(state);
        range values = writer ? value_after(s, writer, &place) : NULL;
        if (values)
            return values;
    }
    return s->member.type->varying;
}

range record_member_loaded(ranger *engine, range_query *query, const ir_node *load)
{
    ir_function *function = load->block->function;
    const range_type *type = load->op.type;
    ir_address read;
    if (type->kind == TYPE_POINTER || !function->guesses->address_accessed(load, &read) ||
        read.object.kind != OBJECT_LOCAL || read.offset.count || read.size == SIZE_UNKNOWN ||
        (type->kind == TYPE_INTEGER && type->precision != 8 * read.size))
        return type->varying;
    member_search s = {engine, query, function, {0, read.size, type}, MAX_STATES, false};
    address place;
    address_of_step(viewpoint_before(query, load), &read, &place);
    return value_in(&s, function->memory->state_before(load), place);
}

range record_member_returned(ranger *engine, range_query *query, const ir_node *exit,
                             record_member member)
{
    ir_function *function = exit->block->function;
    ir_address to, from;
    if (!function->guesses->structure_moved(exit, &to, &from))
        return member.type->varying;
    member_search s = {engine, query, function, member, MAX_STATES, true};
    address place;
    address_of_step(viewpoint_before(query, exit), &from, &place);
    linear_add_constant(&place.offset, member.offset, 1);
    return value_in(&s, function->memory->state_before(exit), place);
}
