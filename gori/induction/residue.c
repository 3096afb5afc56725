#include "gori/induction/residue.h"

#include "gori/chain.h"
#include "gori/induction/steps.h"
#include "gori/relations/expand.h"
#include "gori/sites.h"
#include "ir/order.h"

enum { MAX_VISITS = 16, MAX_TESTS = 4, MODULUS_BITS = 31 };

/* Sets of residues are ranges of a 64-bit type, from 0 to below the modulus. */
typedef struct residue_search {
    range_query *query;
    const range_type *type;
    num modulus;
    unsigned visits_left;
} residue_search;

static range residues(residue_search *search, ir_node *value, ir_point point);

static num reduce(const residue_search *search, num value)
{
    return num_mod(type_arena(search->type), value, search->modulus, ROUND_DOWN);
}

static range every_residue(const residue_search *search)
{
    return irange_between(search->type, 0, search->modulus - 1);
}

static range reduce_range(const residue_search *search, range values)
{
    irange_builder builder;
    irange_begin(&builder, search->type);
    for (unsigned i = 0; i < values->count; i++) {
        num width = values->parts[i].high - values->parts[i].low;
        num low = reduce(search, values->parts[i].low);
        if (width >= search->modulus)
            return every_residue(search);
        irange_add(&builder, low, num_min(low + width, search->modulus - 1));
        irange_add(&builder, 0, low + width - search->modulus);
    }
    return irange_finish(&builder);
}

static range combine(const residue_search *search, opcode code, range a, range b)
{
    operation op = {.type = search->type, .code = code};
    range operands[] = {a, b};
    return reduce_range(search, op_fold(&op, operands));
}

/* Whether each iteration adds STEP to PHI, whose range is VALUES, without wrapping. */
static bool never_wraps(const loop_step *step, range values)
{
    const range_type *type = values->type;
    return step->is_exact ||
           (!range_is_empty(values) && step->amount.high <= type->max - irange_high(values) &&
            step->amount.low >= type->min - irange_low(values));
}

/* An induction variable whose step is a multiple of the modulus keeps the residues of its initial
   value. */
static range residues_of_phi(residue_search *search, ir_node *phi)
{
    loop_step step;
    if (ir_heads_loop(phi->block) &&
        (!step_of_iteration(search->query, phi, 0, &step) || reduce(search, step.stride) != 0 ||
         !never_wraps(&step, query_at(search->query, phi, ir_after(phi)))))
        return every_residue(search);
    range all = search->type->empty;
    for (unsigned i = 0; i < phi->arity; i++) {
        const ir_edge *edge = &phi->block->preds[i];
        if (!ir_is_back_edge(edge))
            all = range_union(all, residues(search, phi->operands[i], ir_along(edge)));
    }
    return all;
}

/* What NODE says of NAME's residues, if it is a remainder of NAME by a multiple of the modulus. */
static range residues_by_remainder(const residue_search *search, ir_node *node, const ir_node *name,
                                   ir_point point)
{
    if (!chain_continues(node) || node->op.code != OP_MOD || !linear_takes(node->op.type) ||
        !ir_is_number(node->operands[1]) || reduce(search, irange_low(node->operands[1]->known)))
        return every_residue(search);
    linear form;
    linear_set(&form, 0);
    expand_value(search->query, &form, node->operands[0], 1, point);
    if (form.invalid || form.count != 1 || linear_factor(&form, name) != 1)
        return every_residue(search);
    return combine(search, OP_SUB, reduce_range(search, query_at(search->query, node, point)),
                   irange_constant(search->type, reduce(search, form.constant)));
}

/* The residues that conditions such as `x % 12 == 0` allow at POINT. */
static range residues_by_tests(const residue_search *search, ir_node *name, ir_point point)
{
    range found = every_residue(search);
    ir_block *block = ir_point_source(point);
    for (unsigned i = 0; i < MAX_TESTS && (block = sites_nearest(name, block, ALL_SITES)); i++) {
        block = ir_read(block->dominator);
        name_list chain = {0};
        if (block->branch)
            chain_of_test(block->branch, &chain);
        for (unsigned k = 0; k < chain.count; k++)
            found =
                range_intersect(found, residues_by_remainder(search, chain.names[k], name, point));
    }
    return found;
}

static range residues_of_term(residue_search *search, ir_node *name, ir_point point)
{
    range own = reduce_range(search, query_at(search->query, name, point));
    own = range_intersect(own, residues_by_tests(search, name, point));
    if (ir_definition(name)->kind != IR_PHI || name->arity > search->visits_left)
        return own;
    search->visits_left -= name->arity;
    return range_intersect(own, residues_of_phi(search, name));
}

static range residues(residue_search *search, ir_node *value, ir_point point)
{
    linear form;
    linear_set(&form, 0);
    expand_value(search->query, &form, value, 1, point);
    if (form.invalid)
        return every_residue(search);
    range sum = irange_constant(search->type, reduce(search, form.constant));
    for (unsigned i = 0; i < form.count; i++) {
        num factor = reduce(search, form.terms[i].factor);
        if (!factor)
            continue;
        range part = residues_of_term(search, form.terms[i].name, point);
        part = combine(search, OP_MUL, part, irange_constant(search->type, factor));
        sum = combine(search, OP_ADD, sum, part);
    }
    return sum;
}

static bool is_worthwhile(num modulus)
{
    return modulus > 2 && modulus < (num)1 << MODULUS_BITS && (modulus & (modulus - 1));
}

range residue_of_remainder(range_query *query, ir_node *node, range result)
{
    const range_type *type = node->op.type;
    if (!linear_takes(type) || !ir_is_number(node->operands[1]) ||
        !is_worthwhile(irange_low(node->operands[1]->known)))
        return result;
    residue_search search = {query, type_integer(type->pool, LINEAR_PRECISION, true),
                             irange_low(node->operands[1]->known), MAX_VISITS};
    range found = residues(&search, node->operands[0], ir_before(node));
    /* A negative dividend leaves a remainder that is one modulus lower. */
    irange_builder builder;
    irange_begin(&builder, type);
    for (const interval *part = found->parts; part < found->parts + found->count; part++) {
        irange_add(&builder, part->low, part->high);
        irange_add(&builder, part->low - search.modulus, part->high - search.modulus);
    }
    return range_intersect(result, irange_finish(&builder));
}

bool residue_of_counter(range_query *query, ir_node *phi, range values, progression *steps)
{
    loop_step step;
    if (!step_of_iteration(query, phi, 0, &step) || !is_worthwhile(step.stride) ||
        !never_wraps(&step, values))
        return false;
    residue_search search = {query, type_integer(values->type->pool, LINEAR_PRECISION, true),
                             step.stride, MAX_VISITS};
    range found = residues_of_phi(&search, phi);
    if (!irange_is_constant(found))
        return false;
    *steps = (progression){.stride = step.stride, .offset = irange_low(found)};
    return true;
}

range residue_snap(range values, const progression *steps)
{
    arena *memory = type_arena(values->type);
    irange_builder builder;
    irange_begin(&builder, values->type);
    for (const interval *part = values->parts; part < values->parts + values->count; part++) {
        num up = num_mod(memory, steps->offset - part->low, steps->stride, ROUND_DOWN);
        num down = num_mod(memory, part->high - steps->offset, steps->stride, ROUND_DOWN);
        irange_add(&builder, part->low + up, part->high - down);
    }
    return range_intersect(values, irange_finish(&builder));
}
