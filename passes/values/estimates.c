/* Bounds the magnitude of each value of a loop by those of what the guard can measure.

   The rules are |a + b| <= |a| + |b|, |a * b| = |a| * |b| and their like.  They hold for the exact
   result, and so for any that wraps to a signed type, as that never adds to a magnitude.  A sum
   that each iteration adds at most T to is at most its start plus T times the trip count.  Where no
   rule applies, or the ranger knows better, the bound is a number. */
#include "ir/order.h"
#include "passes/values/lane.h"

#include <math.h>

enum {
    MAX_DEPTH = 96,
    /* Guesses at what the guard will measure.  A check gets a guard only if it would pass then. */
    TYPICAL_NARROW = 1 << 10,
    TYPICAL_WIDE = 1 << 12,
    TYPICAL_LENGTH = 64,
    /* A value that feeds back needs no test if its range is this small. */
    SMALL_RANGE = 1 << 16,
};

typedef struct known_bound {
    const magnitude *bound;
} known_bound;

static const magnitude *bound_of(estimates *self, ir_node *value, ir_point point);

static arena *memory_of(const estimates *self)
{
    return self->search->scope.memory;
}

static num greatest_magnitude(range values)
{
    interval hull = irange_hull_or_type(values);
    return num_max(-hull.low, hull.high);
}

static double typical_of(const range_type *type)
{
    return type->precision > 16 ? TYPICAL_WIDE : TYPICAL_NARROW;
}

/* The symbol that is like WANTED, made if need be; or 0 if there are too many. */
static symbol_id symbol_for(estimates *self, symbol wanted, double typical)
{
    for (unsigned id = 1; id <= self->symbol_count; id++) {
        const symbol *old = &self->symbols[id];
        if (old->kind == wanted.kind && old->node == wanted.node && old->stream == wanted.stream &&
            old->loop == wanted.loop)
            return (symbol_id)id;
    }
    if (self->symbol_count == MAX_SYMBOLS)
        return 0;
    self->symbols[++self->symbol_count] = wanted;
    self->typical[self->symbol_count] = typical;
    return (symbol_id)self->symbol_count;
}

static const magnitude *measured(estimates *self, symbol wanted, double typical)
{
    symbol_id id = symbol_for(self, wanted, typical);
    return id ? magnitude_symbol(memory_of(self), id) : NULL;
}

static void add_once(arena *memory, ir_node_list *list, ir_node *node)
{
    for (unsigned i = 0; i < list->count; i++)
        if (list->items[i] == node)
            return;
    VECTOR_PUSH(memory, *list, node);
}

/* The bound that the lane keeps VALUE within, by a test at the end of each iteration. */
static const magnitude *watched(estimates *self, ir_node *value)
{
    if (!self->allows_feedback || !may_be_tested(self->search->owner, value) ||
        !value->op.type->is_signed)
        return NULL;
    self->feedback = symbol_for(self, (symbol){.kind = SYMBOL_FEEDBACK}, TYPICAL_WIDE);
    add_once(memory_of(self), &self->watched, value);
    return self->feedback ? magnitude_symbol(memory_of(self), self->feedback) : NULL;
}

static const magnitude *load_bound(estimates *self, ir_node *load)
{
    stream *s = map_get(&self->search->stream_of, load->id);
    if (!s || !s->is_usable || s->is_excluded)
        return NULL;
    if (s->feeder) {
        const magnitude *bound = watched(self, s->feeder->operands[0]);
        bool is_listed = !bound;
        for (unsigned i = 0; i < self->fed.count; i++)
            is_listed |= self->fed.items[i] == s;
        if (!is_listed)
            VECTOR_PUSH(memory_of(self), self->fed, s);
        return bound;
    }
    symbol wanted = footprint_moves(&s->place) ? (symbol){SYMBOL_STREAM, .stream = s}
                                               : (symbol){SYMBOL_ELEMENT, load, .stream = s};
    return measured(self, wanted, typical_of(load->op.type));
}

static const magnitude *merged(estimates *self, const magnitude *bound)
{
    symbol_id id;
    if (bound)
        FOR_EACH_SYMBOL(id, bound)
    self->symbols[id].is_merged = true;
    return bound;
}

static const magnitude *either(estimates *self, const magnitude *a, const magnitude *b)
{
    return merged(self, magnitude_larger(a, b));
}

static const magnitude *operand_bound(estimates *self, const ir_node *node, unsigned which)
{
    return bound_of(self, node->operands[which], ir_before(node));
}

static interval operand_hull(estimates *self, const ir_node *node, unsigned which)
{
    return irange_hull_or_type(
        ranger_at(self->search->scope.owner->engine, node->operands[which], ir_before(node)));
}

static const magnitude *shift_bound(estimates *self, const ir_node *node)
{
    interval counts = operand_hull(self, node, 1);
    const magnitude *shifted = operand_bound(self, node, 0);
    bool is_valid = counts.low >= 0 && counts.high < node->op.type->precision;
    if (!is_valid && ir_survives_fault_in(node))
        return NULL;
    if (node->op.code == OP_SHL)
        return is_valid ? magnitude_product(
                              shifted, magnitude_number(memory_of(self), (num)1 << counts.high))
                        : NULL;
    if (!is_valid || !counts.low)
        return shifted;
    /* A negative number is rounded away from zero. */
    return magnitude_sum(magnitude_shifted(shifted, (unsigned)counts.low),
                         magnitude_number(memory_of(self), 1));
}

/* A negative result becomes a huge one in an unsigned type.  The overflow built-ins can give such
   a type to the sum or the product of signed operands. */
static bool may_turn_huge(estimates *self, const ir_node *node)
{
    opcode code = node->op.code;
    if (node->op.type->is_signed || code == OP_ABSU || code == OP_SELECT || code == OP_SHR)
        return false;
    bool may_be_negative = code == OP_SUB || code == OP_NEGATE;
    for (unsigned i = 0; i < node->arity && !may_be_negative; i++)
        may_be_negative =
            node->operands[i]->op.type->is_signed && operand_hull(self, node, i).low < 0;
    return may_be_negative;
}

/* A bound on the exact result of NODE; or null. */
static const magnitude *operation_bound(estimates *self, const ir_node *node)
{
    if (!linear_takes_operation(node) || may_turn_huge(self, node))
        return NULL;
    switch (node->op.code) {
    case OP_SUB:
    case OP_ADD:
        return magnitude_sum(operand_bound(self, node, 0), operand_bound(self, node, 1));
    case OP_SQUARE:
    case OP_MUL:
        return magnitude_product(operand_bound(self, node, 0),
                                 operand_bound(self, node, node->arity - 1));
    case OP_CONVERT:
    case OP_NEGATE:
    case OP_ABS:
    case OP_ABSU:
        return operand_bound(self, node, 0);
    case OP_DIV:
        return operand_hull(self, node, 1).low > 0
                   ? magnitude_shifted(operand_bound(self, node, 0),
                                       num_bit_length(operand_hull(self, node, 1).low) - 1)
                   : NULL;
    case OP_SHL:
    case OP_SHR:
        return shift_bound(self, node);
    case OP_MIN:
    case OP_MAX:
        return either(self, operand_bound(self, node, 0), operand_bound(self, node, 1));
    case OP_SELECT:
        return either(self, operand_bound(self, node, 1), operand_bound(self, node, 2));
    default:
        return NULL;
    }
}

static const magnitude *incoming_bound(estimates *self, const ir_node *phi, const ir_edge *edge)
{
    return bound_of(self, phi->operands[ir_pred_index(edge)], ir_along(edge));
}

/* BOUND with what has been found since for its open symbols. */
static const magnitude *closed(const estimates *self, const magnitude *bound)
{
    for (unsigned id = self->symbol_count; bound && id > 0; id--)
        if (self->symbols[id].closed && magnitude_uses(bound, (symbol_id)id))
            return closed(self,
                          magnitude_substitute(bound, (symbol_id)id, self->symbols[id].closed));
    return bound;
}

/* Whether BOUND is free of OWN, and its other open symbols belong to LOOP or to loops around it.
   That of an inner loop starts afresh at each entry, so it says nothing about LOOP's iterations. */
static bool is_settled_in(const estimates *self, const magnitude *bound, const ir_loop *loop,
                          symbol_id own)
{
    symbol_id id;
    FOR_EACH_SYMBOL(id, bound)
    {
        const symbol *each = &self->symbols[id];
        if (id == own || (each->kind == SYMBOL_OPEN &&
                          !loop_has(self->search->scope.owner, each->loop, loop->header)))
            return false;
    }
    return true;
}

static const magnitude *trips_of(estimates *self, const ir_loop *loop)
{
    const symbol wanted = {SYMBOL_TRIPS, .loop = loop};
    if (loop == self->search->scope.loop)
        return measured(self, wanted, TYPICAL_LENGTH);
    const inner_count *count = count_of(self->search, loop);
    return count->exact || count->bound ? measured(self, wanted, count->typical) : NULL;
}

/* The sum of ADDED over LOOP's iterations.  A load that moves with an inner loop reads another
   element each time, so a filter's coefficients count with their sum. */
static const magnitude *summed(estimates *self, const magnitude *added, const ir_loop *loop)
{
    symbol_id id;
    FOR_EACH_SYMBOL(id, added)
    {
        const symbol *each = &self->symbols[id];
        if (each->kind != SYMBOL_STREAM || each->is_merged || each->stream->place.inner != loop ||
            each->stream->place.step || each->stream->loads.items[0]->op.type->precision > 32)
            continue;
        const magnitude *rest, *factor = magnitude_split(added, id, &rest);
        const magnitude *total =
            measured(self, (symbol){SYMBOL_TOTAL, .stream = each->stream},
                     self->typical[id] * count_of(self->search, loop)->typical);
        return magnitude_sum(magnitude_product(total, factor), summed(self, rest, loop));
    }
    return added->count ? magnitude_product(trips_of(self, loop), added) : added;
}

/* If BOUND is just a symbol that the guard can raise, makes it cover PHI's first value too. */
static bool carries(estimates *self, const magnitude *bound, ir_node *phi)
{
    if (!bound || bound->count != 1 || bound->terms[0].factor != 1 << FRACTION_BITS ||
        !bound->terms[0].symbols[0] || bound->terms[0].symbols[1])
        return false;
    symbol *only = &self->symbols[bound->terms[0].symbols[0]];
    if (only->kind != SYMBOL_STREAM && only->kind != SYMBOL_FEEDBACK)
        return false;
    add_once(memory_of(self), &only->carried, phi);
    return true;
}

/* For a PHI of LOOP's header, whose symbol OPEN stands for itself in the bound of its next value.
 */
static const magnitude *recurrence_bound(estimates *self, ir_node *phi, const ir_loop *loop,
                                         symbol_id open)
{
    const bool is_own = loop == self->search->scope.loop;
    const magnitude *next = incoming_bound(self, phi, loop->latch);
    if (is_own && carries(self, next, phi))
        return merged(self, next);
    const magnitude *start =
        is_own ? measured(self, (symbol){SYMBOL_ENTRY, .node = phi}, typical_of(phi->op.type))
               : incoming_bound(self, phi, loop->entry);
    const magnitude *added, *factor = magnitude_split(closed(self, next), open, &added);
    if (!factor || !start || !is_settled_in(self, start, loop, open) ||
        !is_settled_in(self, added, loop, open))
        return NULL;
    if (!factor->count)
        return either(self, start, added);
    if (magnitude_covers(magnitude_number(memory_of(self), 1), factor))
        return merged(self, magnitude_sum(start, summed(self, added, loop)));
    if (!is_own ||
        greatest_magnitude(ranger_of(self->search->scope.owner->engine, phi)) <= SMALL_RANGE)
        return NULL;
    const magnitude *limit = watched(self, phi->operands[ir_pred_index(loop->latch)]);
    return carries(self, limit, phi) ? limit : NULL;
}

/* The better of BOUND and the number that VALUES give. */
static const magnitude *better(estimates *self, const magnitude *bound, range values)
{
    num most = greatest_magnitude(values);
    return bound && magnitude_value(bound, self->typical) < (double)most
               ? bound
               : magnitude_number(memory_of(self), most);
}

static const magnitude *header_phi_bound(estimates *self, ir_node *phi, const ir_loop *loop,
                                         known_bound *known)
{
    symbol_id open = symbol_for(self, (symbol){SYMBOL_OPEN, phi, .loop = loop}, 1);
    if (!open)
        return NULL;
    known->bound = magnitude_symbol(memory_of(self), open);
    const magnitude *bound = better(self, recurrence_bound(self, phi, loop, open),
                                    ranger_of(self->search->scope.owner->engine, phi));
    return self->symbols[open].closed = bound;
}

static const magnitude *name_bound(estimates *self, ir_node *name, known_bound *known)
{
    const version_scope *scope = &self->search->scope;
    if (!loop_has(scope->owner, scope->loop, name->block))
        return measured(self, (symbol){SYMBOL_INVARIANT, .node = name}, typical_of(name->op.type));
    if (name->kind == IR_LOAD)
        return load_bound(self, name);
    if (name->kind == IR_OPERATION)
        return operation_bound(self, name);
    if (name->kind != IR_PHI)
        return NULL;
    const ir_loop *home = loop_of(scope->owner, name->block);
    if (home->header == name->block)
        return header_phi_bound(self, name, home, known);
    const magnitude *all = magnitude_number(memory_of(self), 0);
    for (unsigned i = 0; i < name->arity; i++)
        all = either(self, all, incoming_bound(self, name, &name->block->preds[i]));
    return all;
}

/* Never null. */
static const magnitude *bound_of(estimates *self, ir_node *value, ir_point point)
{
    value_pass *owner = self->search->owner;
    range values = contents_range(owner, value, point);
    if (!may_be_tested(owner, value) || self->depth == MAX_DEPTH)
        return better(self, NULL, values);
    known_bound *known = map_get(&self->bounds, value->id);
    /* A value that is met again on the way round a loop is worked out again, up to the open PHI. */
    if (!known) {
        known = ARENA_NEW(memory_of(self), known_bound, 1);
        map_add(&self->bounds, memory_of(self), value->id, known);
    }
    if (!known->bound && owner->loops.effort-- > 0) {
        self->depth++;
        known->bound =
            better(self, name_bound(self, ir_definition(value), known), value->op.type->varying);
        self->depth--;
    }
    return better(self, closed(self, known->bound), values);
}

static bool rests_on_memory(const estimates *self, const magnitude *bound)
{
    symbol_id id;
    FOR_EACH_SYMBOL(id, bound)
    if (self->symbols[id].stream || (id == self->feedback && self->fed.count))
        return true;
    return false;
}

/* The guard solves for the feedback, which needs a bound that is linear in it. */
static bool is_solvable(const estimates *self, const magnitude *bound)
{
    const magnitude *rest;
    return !self->feedback ||
           !magnitude_uses(magnitude_split(bound, self->feedback, &rest), self->feedback);
}

static void add_goal(estimates *self, const ir_check *check)
{
    const ir_node *node = check->node;
    const magnitude *bound = closed(self, operation_bound(self, node));
    if (!bound || !node->op.type->is_signed || node->op.code == OP_DIV ||
        magnitude_value(bound, self->typical) > (double)node->op.type->max ||
        !is_solvable(self, bound) ||
        (rests_on_memory(self, bound) && flows_into_address(self->search->owner, node)))
        return;
    VECTOR_PUSH(memory_of(self), self->goals, (lane_goal){check, bound});
    symbol_id id;
    FOR_EACH_SYMBOL(id, bound)
    self->is_used[id] = true;
}

void estimates_make(estimates *self)
{
    value_pass *owner = self->search->owner;
    const ir_loop *loop = self->search->scope.loop;
    /* Outer PHIs come first, so that those of inner loops can be bounded in their terms. */
    for (unsigned i = 0; i < loop->block_count; i++) {
        ir_block *block = loop->blocks[i];
        for (ir_node *phi = block->first; phi && phi->kind == IR_PHI; phi = phi->next)
            if (loop_of(&owner->loops, block)->header == block && phi->op.type &&
                phi->op.type->kind == TYPE_INTEGER && phi->op.type->is_signed &&
                linear_takes(phi->op.type))
                bound_of(self, phi, ir_start(block));
    }
    const check_refs *checks = checks_in(&owner->loops, loop);
    for (unsigned i = 0; i < checks->count; i++)
        if (is_overflow_check(checks->items[i]) && check_is_open(owner, checks->items[i]))
            add_goal(self, checks->items[i]);
}

bool goal_is_implied(const estimates *chosen, unsigned index)
{
    const lane_goal *all = chosen->goals.items, *own = &all[index];
    const num limit = own->check->node->op.type->max;
    for (unsigned i = 0; i < chosen->goals.count; i++) {
        num other = all[i].check->node->op.type->max;
        bool is_equal = other == limit && magnitude_covers(own->bound, all[i].bound);
        if (other <= limit && magnitude_covers(all[i].bound, own->bound) &&
            (i < index || !is_equal))
            return true;
    }
    return false;
}
