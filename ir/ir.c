#include "ir/ir.h"

#include <math.h>

ir_edge *ir_succ(ir_block *block, unsigned index)
{
    ir_function *function = block->function;
    if (!ir_read(block)->succs)
        block->succs = ARENA_NEW(ir_arena(function), ir_edge *, block->succ_count);
    if (!block->succs[index]) {
        unsigned pred_index = 0;
        ir_block *target = function->reader->successor(block, index, &pred_index);
        block->succs[index] = &ir_read(target)->preds[pred_index];
        block->succs[index]->succ_index = index;
    }
    return block->succs[index];
}

/* Fills in every edge of a switch at once, as one edge at a time would be quadratic. */
static void sort_cases_to_edges(ir_block *block)
{
    ir_switch *choices = block->branch->choices;
    const range_type *type = block->branch->operands[0]->op.type;
    arena *memory = type_arena(type);
    map edges = {0};
    for (unsigned i = 0; i < block->succ_count; i++) {
        ir_edge *edge = ir_succ(block, i);
        edge->case_values = type->empty;
        map_add(&edges, memory, edge->to->id, edge);
    }

    irange_builder gaps;
    irange_begin(&gaps, type);
    num next = type->min;
    for (unsigned i = 0; i < choices->count; i++) {
        ir_case *choice = &choices->cases[i];
        ir_edge *edge = choice->edge = map_get(&edges, choice->target->id);
        range values = irange_between(type, choice->low, choice->high);
        edge->case_values = range_union(edge->case_values, values);
        irange_add(&gaps, next, num_sub(memory, choice->low, 1));
        next = num_add(memory, choice->high, 1);
    }
    irange_add(&gaps, next, type->max);
    ir_edge *fallback = choices->fallback_edge = map_get(&edges, choices->fallback->id);
    fallback->case_values = range_union(fallback->case_values, irange_finish(&gaps));
}

range ir_case_values(ir_edge *edge)
{
    if (!edge->case_values)
        sort_cases_to_edges(ir_read(edge->from));
    return edge->case_values;
}

/* The first case that does not lie below VALUE. */
static const ir_case *case_from(const ir_switch *choices, num value)
{
    unsigned below = 0;
    for (unsigned end = choices->count; below < end;) {
        unsigned middle = below + (end - below) / 2;
        if (num_lt(choices->cases[middle].high, value))
            below = middle + 1;
        else
            end = middle;
    }
    return choices->cases + below;
}

bool ir_misses_cases(const ir_switch *choices, range values)
{
    if (range_is_empty(values))
        return false;
    arena *memory = type_arena(values->type);
    num next = irange_low(values), last = irange_high(values);
    for (const ir_case *choice = case_from(choices, next);
         choice < choices->cases + choices->count && num_le(next, last); choice++) {
        if (num_lt(next, choice->low) &&
            irange_meets(values, next, num_sub(memory, choice->low, 1)))
            return true;
        next = num_add(memory, choice->high, 1);
    }
    return num_le(next, last) && irange_meets(values, next, last);
}

ir_edge *ir_case_edge(ir_block *block, range values)
{
    const ir_switch *choices = block->branch->choices;
    if (!choices->fallback_edge)
        sort_cases_to_edges(block);
    ir_edge *found = NULL;
    for (const ir_case *choice = case_from(choices, irange_low(values));
         choice < choices->cases + choices->count && num_le(choice->low, irange_high(values));
         choice++) {
        if (!irange_meets(values, choice->low, choice->high))
            continue;
        if (found && found != choice->edge)
            return NULL;
        found = choice->edge;
    }
    if (!found || found == choices->fallback_edge)
        return choices->fallback_edge;
    return ir_misses_cases(choices, values) ? NULL : found;
}

ir_node *ir_node_of(ir_block *block, const void *statement)
{
    map *table = &block->function->statements;
    ir_node *first = ir_read(block)->first;
    if (first && !map_get(table, map_address(first->statement)))
        for (ir_node *node = first; node; node = node->next)
            map_add_once(table, ir_arena(block->function), map_address(node->statement), node);
    return map_get(table, map_address(statement));
}

static bool may_be_out_of_range(range reals, const range_type *type)
{
    double end = ldexp(1, (int)(type->precision - type->is_signed));
    return reals->maybe_nan || reals->real.high >= end ||
           (type->is_signed ? reals->real.low < -end : reals->real.low <= -1);
}

bool ir_may_fault(const ir_node *node, const range *operands)
{
    const range_type *type = node->op.type;
    range last = operands[node->arity - 1];
    if (type->kind != TYPE_INTEGER || range_is_empty(last))
        return false;
    switch (node->op.code) {
    case OP_SHL:
    case OP_SHR:
        return irange_low(last) < 0 || num_le(type->precision, irange_high(last));
    case OP_DIV:
    case OP_MOD:
        return irange_contains(last, 0);
    case OP_EXACT_DIV:
        return node->block->function->has_early_tests;
    case OP_CONVERT:
        return last->type->kind == TYPE_FLOAT && may_be_out_of_range(last, type);
    default:
        return false;
    }
}
