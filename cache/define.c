/* The range of a value where it is defined. */
#include "cache/solver.h"
#include "gori/induction/powers.h"
#include "gori/induction/trips.h"
#include "ir/order.h"

range define_fold(const ir_node *node, const range *operands)
{
    if (ir_may_survive_fault(node, operands))
        return node->op.type->varying;
    range result = op_fold(&node->op, operands);
    if (!range_is_empty(result))
        return result;
    /* An operation that is undefined for all its operands is a bug that the program may well
       survive.  An empty range would delete the code after it, which gains nothing. */
    for (unsigned i = 0; i < node->arity; i++)
        if (range_is_empty(operands[i]) && node->operands[i]->kind != IR_CONSTANT)
            return result;
    return result->type->varying;
}

/* A difference gets the whole order of its operands instead. */
static bool asks_if_equal(const ranger *self, opcode code)
{
    return code == OP_XOR ||
           (self->effort == EFFORT_FULL && (code == OP_DIV || code == OP_MOD || code == OP_MUL));
}

static range compute_operation(ranger *self, fact *f)
{
    ir_node *node = f->name;
    range operands[MAX_ARITY];
    for (unsigned i = 0; i < node->arity; i++)
        operands[i] = flow_at(self, node->operands[i], ir_before(node));
    range result = define_fold(node, operands);
    if (result->type->kind == TYPE_FLOAT)
        result = relate_reals(self, node, result);
    else if (node->op.code == OP_SUB || node->op.code == OP_POINTER_DIFF)
        result = relate_difference(self, node, operands, result);
    else if (node->op.code == OP_DIV)
        result = relate_quotient(self, node, operands, result);
    else if (node->op.code == OP_SUB_OVERFLOWS)
        result = relate_borrow(self, node, result);
    else if (node->op.code == OP_AND && self->effort == EFFORT_FULL)
        result = powers_of_mask(node, result);
    else if (node->op.code == OP_MOD)
        result = residue_of_remainder(&self->query, node, result);
    else if (op_relation(node->op.code) && (node->kind != IR_BRANCH || self->effort != EFFORT_FULL))
        result = relate_comparison(self, node, result, EFFORT_QUICK);
    if (asks_if_equal(self, node->op.code))
        result = relate_equal_operands(self, node, ir_before(node), result);
    return node->known ? range_intersect(result, node->known) : result;
}

static range compute_phi(ranger *self, fact *f)
{
    const ir_node *phi = f->name;
    range known = ir_known(phi), all = known->type->empty;
    bool has_back_edge = false;
    for (int back = 0; back <= has_back_edge; back++) {
        if (back)
            solver_guess(f, range_intersect(all, known));
        for (unsigned i = 0; i < phi->arity; i++) {
            const ir_edge *edge = &phi->block->preds[i];
            bool is_back_edge = ir_is_back_edge(edge);
            has_back_edge |= is_back_edge;
            if (is_back_edge != back)
                continue;
            all = range_union(all, flow_at(self, phi->operands[i], ir_along(edge)));
            if (range_is_varying(all))
                return known;
        }
    }
    return range_intersect(all, known);
}

static range tighten_phi(ranger *self, fact *f)
{
    ir_node *phi = f->name;
    if (irange_is_constant(f->value) || phi->op.type->kind != TYPE_INTEGER ||
        !ir_heads_loop(phi->block))
        return f->value;
    range values = trips_narrow(&self->query, phi, f->value);
    if (self->effort == EFFORT_FULL)
        values = powers_narrow(&self->query, phi, values);
    progression steps;
    if (!residue_of_counter(&self->query, phi, values, &steps))
        return values;
    if (solver_is_settled(self))
        phi->state->steps = ARENA_COPY(ir_arena(self->function), &steps);
    return residue_snap(values, &steps);
}

static const fact_rule operation_rule = {.compute = compute_operation};
static const fact_rule phi_rule = {.compute = compute_phi, .is_join = true, .tighten = tighten_phi};

static const fact_rule *rule_for(const ranger *self, ir_node *value)
{
    if ((ir_definition(value)->flags & IR_ABNORMAL) || self->effort == EFFORT_LOCAL)
        return NULL;
    switch (value->kind) {
    case IR_OPERATION:
    case IR_BRANCH:
        return &operation_rule;
    case IR_PHI:
        return &phi_rule;
    case IR_LOAD:
        return self->function->memory ? &load_rule : NULL;
    case IR_CALL:
        if (self->hooks)
            return self->hooks->call_rule;
        return self->function->calls ? &call_rule : NULL;
    case IR_PARAMETER:
        if (self->hooks)
            return self->hooks->parameter_rule(self);
        return self->unit && self->unit->slots.count ? &parameter_rule : NULL;
    default:
        return NULL;
    }
}

range define_value(ranger *self, ir_node *value)
{
    if (value->state && value->state->definition.rule)
        return solver_value(self, &value->state->definition);
    const fact_rule *rule = rule_for(self, value);
    if (!rule)
        return ir_known(value);
    fact *definition = &state_of(self, value)->definition;
    definition->rule = rule;
    definition->unknown = ir_known(value);
    return solver_evaluate(self, definition);
}
