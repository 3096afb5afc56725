/* Expresses SSA names as polynomials, over their operands or over a loop's iteration number. */
#include "ir/order.h"
#include "passes/loops/scope.h"

/* Substitutions in one polynomial. */
enum { MAX_EXPANSIONS = 32 };

static bool is_exact_by_rule(const ir_node *node)
{
    if (node->kind != IR_OPERATION)
        return false;
    if (node->op.code == OP_CONVERT)
        return irange_fits(node->operands[0]->op.type->varying, node->op.type);
    return opcode_is_arithmetic(node->op.code) && !overflow_yields_value(node->op.overflow);
}

/* In wrapping arithmetic, a huge unsigned constant stands for a negative one. */
static const poly *operand_form(version_scope *scope, const ir_node *node, unsigned which)
{
    ir_node *operand = node->operands[which];
    if (!ir_is_number(operand) || is_exact_by_rule(node))
        return form_of(scope, operand);
    const range_type *type = node->op.type;
    return number(scope, type_wrap(type_integer(type->pool, type->precision, true),
                                   irange_low(operand->known)));
}

static const poly *operation_form(version_scope *scope, const ir_node *node)
{
    if (node->kind != IR_OPERATION || !linear_takes_operation(node))
        return NULL;
    if (node->op.code == OP_MUL || node->op.code == OP_SQUARE)
        return poly_product(operand_form(scope, node, 0),
                            operand_form(scope, node, node->arity - 1));
    coefficients rule;
    if (!linear_coefficients(node->op.code, node, &rule))
        return NULL;
    const poly *sum = number(scope, rule.constant);
    for (unsigned i = rule.count; i-- > 0;)
        sum = poly_add(sum, operand_form(scope, node, i), rule.factors[i]);
    return sum;
}

static bool fits(const poly *p, const range_type *type)
{
    interval bounds = poly_bounds(p, variable_values, NULL);
    return num_le(type->min, bounds.low) && num_le(bounds.high, type->max);
}

/* Whether NODE only converts a value or adds a constant.  Expanding any other name from before the
   loop would make the guard repeat its computation. */
static bool only_shifts_value(const ir_node *node)
{
    opcode code = node->op.code;
    return node->kind == IR_OPERATION &&
           (code == OP_CONVERT || (code == OP_ADD && ir_is_number(node->operands[1])));
}

const poly *form_of(version_scope *scope, ir_node *value)
{
    if (ir_is_number(value))
        return linear_takes(value->op.type) ? number(scope, irange_low(value->known)) : NULL;
    variable *v = variable_of(scope, value);
    if (v && v->is_fixed && scope->nesting < MAX_NESTING && scope->steps_left &&
        (only_shifts_value(value) || (v->place && is_exact_by_rule(value)))) {
        scope->steps_left--;
        scope->nesting++;
        const poly *expanded = operation_form(scope, value);
        scope->nesting--;
        if (expanded && form_is_fixed(expanded) &&
            (is_exact_by_rule(value) || fits(expanded, value->op.type)))
            return expanded;
    }
    return poly_variable(scope->memory, v);
}

const poly *form_of_linear(version_scope *scope, const linear *form)
{
    const poly *sum = form->invalid ? NULL : number(scope, form->constant);
    for (unsigned i = 0; i < form->count; i++)
        sum = poly_add(sum, form_of(scope, form->terms[i].name), form->terms[i].factor);
    return sum;
}

const poly *form_of_address(version_scope *scope, const ir_node *access, int64_t *size)
{
    ir_sum sum = {0};
    if (!scope->owner->host->address(access, &sum, size))
        return NULL;
    const poly *address = number(scope, sum.constant);
    for (unsigned i = 0; i < sum.count; i++)
        address = poly_add(address, form_of(scope, sum.addends[i].value), sum.addends[i].factor);
    return address;
}

bool variable_is_later(const variable *a, const variable *b)
{
    if (a->anchor_rank != b->anchor_rank)
        return a->anchor_rank > b->anchor_rank;
    return a->place != b->place ? a->place > b->place : a->number > b->number;
}

variable *form_latest(const poly *p)
{
    variable *latest = NULL, *v;
    FOR_EACH_VARIABLE (v, p)
        if (!v->is_fixed && (!latest || variable_is_later(v, latest)))
            latest = v;
    return latest;
}

bool form_is_fixed(const poly *p)
{
    return p && !form_latest(p);
}

bool form_is_invariant(version_scope *scope, const poly *p, const ir_loop *loop)
{
    const variable *latest = form_latest(p);
    return p && (!latest || latest->anchor_rank < iteration_of(scope, loop)->anchor_rank);
}

/* Whether NODE widens or negates a value.  Expanding it recovers the sign of an offset. */
static bool hides_sign(const ir_node *node)
{
    return node->kind == IR_OPERATION &&
           (node->op.code == OP_NEGATE ||
            (node->op.code == OP_CONVERT &&
             node->operands[0]->op.type->precision < node->op.type->precision));
}

static const poly *expand_all(version_scope *scope, const poly *p, unsigned precision,
                              const ir_loop *loop, bool expands_phis)
{
    for (unsigned i = 0; i < MAX_EXPANSIONS; i++) {
        variable *chosen = NULL, *v;
        FOR_EACH_VARIABLE (v, p)
            if (v->name && (!chosen || variable_is_later(v, chosen)) &&
                (v->anchor_rank >= iteration_of(scope, loop)->anchor_rank || hides_sign(v->name)) &&
                (expands_phis || v->name->kind != IR_PHI) && definition_of(scope, v) &&
                (v->name->op.type->precision >= precision || definition_is_exact(scope, v)))
                chosen = v;
        if (!chosen)
            break;
        p = poly_substitute(p, chosen, chosen->definition.form);
    }
    return p;
}

const poly *form_expanded(version_scope *scope, const poly *p, unsigned precision,
                          const ir_loop *loop)
{
    return expand_all(scope, p, precision, loop, true);
}

/* What one iteration adds to PHI, modulo 2^PRECISION. */
static const poly *step_of(version_scope *scope, variable *phi, unsigned precision)
{
    const ir_loop *loop = loop_of(scope->owner, phi->name->block);
    const poly *next = form_of(scope, phi->name->operands[ir_pred_index(loop->latch)]);
    return poly_add(expand_all(scope, next, precision, loop, false),
                    poly_variable(scope->memory, phi), -1);
}

static const poly *induction_form(version_scope *scope, variable *phi)
{
    const ir_loop *loop = loop_of(scope->owner, phi->name->block);
    if (phi->is_fixed || loop->header != phi->name->block)
        return NULL;
    const poly *step = step_of(scope, phi, phi->name->op.type->precision);
    if (!form_is_invariant(scope, step, loop))
        return NULL;
    return poly_add(form_of(scope, phi->name->operands[ir_pred_index(loop->entry)]),
                    poly_product(step, poly_variable(scope->memory, iteration_of(scope, loop))), 1);
}

const poly *definition_of(version_scope *scope, variable *v)
{
    if (!v->definition.is_made && v->name) {
        v->definition.is_made = true;
        v->definition.form =
            v->name->kind == IR_PHI ? induction_form(scope, v) : operation_form(scope, v->name);
    }
    return v->definition.form;
}

static bool find_stays_within(version_scope *scope, variable *v, int side)
{
    const ir_node *node = v->name;
    if (node->kind == IR_PHI)
        return poly_equal(step_of(scope, v, EXACTLY), step_of(scope, v, node->op.type->precision));
    /* A fixed variable may stand for several equal names, and this one may never be executed.  So
       neither its overflow rule nor the tests before it count. */
    if (v->is_fixed)
        return fits(v->definition.form, node->op.type);
    num limit = side > 0 ? node->op.type->max : node->op.type->min;
    return is_exact_by_rule(node) ||
           form_is_nonnegative(scope, poly_times(poly_plus(v->definition.form, -limit), -side),
                               ir_before(node));
}

bool definition_stays_within(version_scope *scope, variable *v, int side)
{
    signed char *answer = &v->definition.stays_within[side > 0];
    if (!*answer)
        *answer = find_stays_within(scope, v, side) ? 1 : -1;
    return *answer > 0;
}

bool definition_is_exact(version_scope *scope, variable *v)
{
    return definition_stays_within(scope, v, 1) && definition_stays_within(scope, v, -1);
}

bool variable_is_set_at(const variable *v, ir_point point)
{
    if (!v->name || !v->name->id)
        return false;
    if (v->name->block == point.block && !ir_point_edge(point))
        return v->name->position < point.position || v->name->kind == IR_PHI;
    return ir_dominates(v->name->block, ir_point_source(point));
}

typedef struct scope_point {
    version_scope *scope;
    ir_point point;
} scope_point;

static interval values_at(void *context, variable *v)
{
    const scope_point *from = context;
    if (!variable_is_set_at(v, from->point))
        return v->values;
    return irange_hull_or_type(ranger_at(from->scope->owner->engine, v->name, from->point));
}

interval form_values(version_scope *scope, const poly *p, ir_point point)
{
    return poly_bounds(p, values_at, &(scope_point){scope, point});
}

bool form_is_nonnegative(version_scope *scope, const poly *p, ir_point point)
{
    if (!p)
        return false;
    interval bounds = form_values(scope, p, point);
    if (num_le(0, bounds.low) || num_lt(bounds.high, 0) || p->count < 2)
        return num_le(0, bounds.low);
    linear form;
    linear_set(&form, 0);
    linear_add_constant(&form, p->constant, 1);
    for (const monomial *term = p->terms; term < p->terms + p->count; term++) {
        if (term->degree > 1 || !variable_is_set_at(term->variables[0], point))
            return false;
        linear_add_term(&form, term->variables[0]->name, term->factor);
    }
    return !form.invalid && ranger_shows(scope->owner->engine, &form, point);
}
