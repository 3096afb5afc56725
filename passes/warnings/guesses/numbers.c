#include "passes/warnings/guesses/numbers.h"

#include "ir/order.h"
#include "passes/warnings/guesses/digits.h"
#include "passes/warnings/guesses/evidence.h"

/* Blocks searched in each direction, statements searched in all, and subscripts of one. */
enum { MAX_BLOCKS = 8, MAX_STATEMENTS = 160, MAX_SUBSCRIPTS = 4 };
/* How far a number is expected to go in a direction in which only its type's limit stops it. */
enum { MODEST_LOW = -999, MODEST_HIGH = 9999 };

typedef struct subscript_search {
    viewpoint at;
    linear number;
    range values;
    unsigned statements_left;
} subscript_search;

static void apply_subscript(subscript_search *s, const ir_node *user, const ir_subscript *subscript)
{
    viewpoint there = viewpoint_before(s->at.query, user);
    linear index = form_of_offset(there, subscript->index);
    /* An index that has a guard of its own says nothing about the paths around that guard. */
    if (!linear_is_parallel(&index, &s->number, 1) ||
        source_of_bound(there, subscript->index, UPPER_BOUND) == BOUND_FROM_PROGRAM)
        return;
    num first = s->number.constant - index.constant;
    range inside = irange_clamp(s->values, first, first + subscript->count - 1);
    s->values = range_is_empty(inside) ? s->values : inside;
}

/* The same for an element that is reached by pointer arithmetic. */
static void apply_address(subscript_search *s, const ir_node *user, const address *place)
{
    const linear *offset = &place->offset;
    if (place->root || place->object.size <= 0 || offset->invalid || offset->count != 1)
        return;
    num stride = offset->terms[0].factor;
    if (offset->constant >= 0 && offset->constant < stride)
        apply_subscript(
            s, user,
            &(ir_subscript){offset->terms[0].name, (int64_t)(place->object.size / stride)});
}

static void search_block(subscript_search *s, ir_block *block)
{
    for (ir_node *node = ir_read(block)->first; node && s->statements_left; node = node->next) {
        s->statements_left--;
        ir_subscript found[MAX_SUBSCRIPTS];
        unsigned count = guess_reader(s->at)->subscripts_in(node, found, MAX_SUBSCRIPTS);
        for (unsigned i = 0; i < count; i++)
            apply_subscript(s, node, &found[i]);
        address place;
        if (!count && (node->kind == IR_LOAD || node->kind == IR_STORE) &&
            address_of_access(viewpoint_before(s->at.query, node), node, &place) != SIZE_UNKNOWN)
            apply_address(s, node, &place);
    }
}

/* The block that follows BLOCK, or at which the arms of its short `if` meet again; or null. */
static ir_block *next_in_line(ir_block *block)
{
    for (unsigned i = 0; i < block->succ_count; i++) {
        const ir_edge *edge = ir_succ(block, i);
        ir_block *next = edge->to;
        if (edge->kind == EDGE_IRREGULAR)
            continue;
        if (block->branch && next->pred_count == 1 && next->succ_count == 1)
            next = ir_succ(next, 0)->to;
        if (next->dominator == block && (!block->branch || next->pred_count > 1))
            return next;
    }
    return NULL;
}

range numbers_within_arrays(viewpoint at, ir_node *value, range values)
{
    subscript_search s = {at, form_of_offset(at, value), values, MAX_STATEMENTS};
    if (s.number.invalid || !s.number.count ||
        source_of_bound(at, value, UPPER_BOUND) == BOUND_FROM_PROGRAM)
        return values;
    ir_block *above = at.point.block, *below = above;
    for (unsigned i = 0; above && i < MAX_BLOCKS; i++, above = above->dominator)
        search_block(&s, above);
    for (unsigned i = 0; i < MAX_BLOCKS && (below = next_in_line(below)); i++)
        search_block(&s, below);
    return s.values;
}

/* A small negative number that is converted to unsigned lies at the end of its type, and yet no
   type's limit has put it there. */
static bool has_wrapped(range values)
{
    const range_type *type = values->type;
    return !type->is_signed && type->precision > 16 &&
           !irange_meets(values, INT16_MAX + 1, type->max + INT16_MIN);
}

static bool spans_type(range values)
{
    const range_type *type = values->type;
    return type->precision > 1 && irange_low(values) == type->min &&
           irange_high(values) == type->max;
}

void numbers_expect(range_query *query, const ir_node *call, printf_piece *piece)
{
    range values = piece->operands.value;
    if (!values || values->type->kind == TYPE_FLOAT || range_is_decided(values) ||
        !linear_takes(values->type) || has_wrapped(values))
        return;
    viewpoint at = viewpoint_before(query, call);
    ir_node *number = piece->argument;
    values = digits_admitted(at, number, format_base(&piece->text), values);
    piece->operands.value = numbers_within_arrays(at, number, values);
    if (spans_type(values)) {
        piece->operands.likely = irange_constant(values->type, 1);
        return;
    }
    /* A quotient keeps its whole range.  Buffers for percentages and hours are often made for
       what the result should be, and overflow on bad input. */
    interval likely = irange_hull(values);
    if (likely.low < 0 && is_type_limit(call->block->function, likely.low))
        likely.low = MODEST_LOW;
    if (likely.high > 0 && is_type_limit(call->block->function, likely.high))
        likely.high = MODEST_HIGH;
    range modest = irange_clamp(piece->operands.value, likely.low, likely.high);
    piece->operands.likely = range_is_empty(modest) ? NULL : modest;
}
