#include "gori/relations/expand.h"

#include "gori/chain.h"
#include "gori/relations/summary.h"

/* How many definitions one expansion looks at. */
enum { EXPANSION_STEPS = 16 };

typedef struct expansion {
    range_query *query;
    ir_point point;
    unsigned steps_left;
} expansion;

/* Of the numbers that equal VALUE modulo 2^PRECISION, the one nearest to zero. */
static num as_signed(num value, unsigned precision)
{
    num size = (num)1 << precision;
    value &= size - 1;
    return value >= size / 2 ? value - size : value;
}

bool expand_step_is_exact(const ir_node *node)
{
    opcode code = node->op.code;
    return code != OP_CONVERT && code != OP_SHL && code != OP_NOT && code != OP_POINTER_PLUS &&
           !overflow_yields_value(node->op.overflow);
}

static num constant_operand(const ir_node *node, unsigned which)
{
    num value = irange_low(node->operands[which]->known);
    return expand_step_is_exact(node) ? value : as_signed(value, node->op.type->precision);
}

static void add_operand(linear *step, const ir_node *node, unsigned which, num factor)
{
    if (ir_is_number(node->operands[which]))
        linear_add_constant(step, constant_operand(node, which), factor);
    else
        linear_add_term(step, node->operands[which], factor);
}

bool expand_step(ir_node *node, linear *step)
{
    if (!chain_continues(node) || !linear_takes_operation(node))
        return false;
    coefficients rule;
    if (linear_coefficients(node->op.code, node, &rule)) {
        linear_set(step, rule.constant);
        for (unsigned i = 0; i < rule.count; i++)
            add_operand(step, node, i, rule.factors[i]);
    } else if (node->op.code == OP_MUL) {
        unsigned fixed = ir_is_number(node->operands[1]);
        if (!ir_is_number(node->operands[fixed]))
            return false;
        linear_set(step, 0);
        add_operand(step, node, 1 - fixed, constant_operand(node, fixed));
    } else {
        return false;
    }
    return !step->invalid;
}

/* Whether NODE is pointer arithmetic that cannot wrap.  Its offset, read as signed, may still have
   wrapped. */
static bool moves_pointer(const ir_node *node)
{
    return node->op.code == OP_POINTER_PLUS && !overflow_yields_value(node->op.overflow);
}

static interval window_of(const ir_node *node)
{
    const range_type *type = node->op.type;
    if (moves_pointer(node))
        return (interval){-(type->max / 2) - 1, type->max / 2};
    return (interval){type->min, type->max};
}

/* If all values of FORM wrap the same number of times, moves it into WINDOW. */
static bool move_into(const expansion *x, linear *form, interval window)
{
    interval bounds;
    if (form->invalid || !linear_bounds(x->query, form, x->point, &bounds))
        return false;
    num wrapped = window.low + ((bounds.low - window.low) & (window.high - window.low));
    if (wrapped + (bounds.high - bounds.low) > window.high)
        return false;
    linear_add_constant(form, wrapped - bounds.low, 1);
    return true;
}

static void add_exact(expansion *x, linear *sum, ir_node *value, num factor);

static void add_each_exact(expansion *x, linear *sum, const linear *form, num factor)
{
    sum->invalid |= form->invalid;
    linear_add_constant(sum, form->constant, factor);
    for (unsigned i = 0; i < form->count && !sum->invalid; i++)
        add_exact(x, sum, form->terms[i].name, form->terms[i].factor * factor);
}

/* Adds a form that equals FACTOR times VALUE modulo 2^PRECISION.  Operations of at least that
   precision can be expanded without a proof that they do not wrap. */
static void add_modular(expansion *x, linear *sum, ir_node *value, num factor, unsigned precision)
{
    linear step;
    if (ir_is_number(value)) {
        linear_add_constant(sum, as_signed(irange_low(value->known), precision), factor);
    } else if (value->op.type->precision < precision || !x->steps_left ||
               !expand_step(value, &step)) {
        linear_add_term(sum, value, factor);
    } else {
        x->steps_left--;
        linear_add_constant(sum, step.constant, factor);
        for (unsigned i = 0; i < step.count && !sum->invalid; i++)
            add_modular(x, sum, step.terms[i].name, step.terms[i].factor * factor, precision);
    }
}

/* Sets FORM to an exact value of NODE whose intermediate results may have wrapped. */
static bool open_modular(expansion *x, ir_node *node, linear *form)
{
    bool is_pointer = moves_pointer(node);
    linear_set(form, 0);
    add_modular(x, form, is_pointer ? node->operands[1] : node, 1, node->op.type->precision);
    if (linear_factor(form, node) || !move_into(x, form, window_of(node)))
        return false;
    if (is_pointer)
        linear_add_term(form, node->operands[0], 1);
    return true;
}

static bool open_exact(expansion *x, ir_node *node, linear *form)
{
    ir_node *same = node->kind == IR_LOAD                    ? node->same_as
                    : node->kind == IR_CALL && node->summary ? node->summary->same_as
                                                             : NULL;
    if (same && x->steps_left) {
        x->steps_left--;
        linear_set(form, 0);
        linear_add_term(form, same, 1);
        return true;
    }
    if (!x->steps_left || !expand_step(node, form))
        return false;
    x->steps_left--;
    if (expand_step_is_exact(node) ||
        (node->flags & (x->query->takes_guesses ? IR_EXACT | IR_GUESSED_EXACT : IR_EXACT)))
        return true;
    return (!moves_pointer(node) && move_into(x, form, window_of(node))) ||
           open_modular(x, node, form);
}

static void add_exact(expansion *x, linear *sum, ir_node *value, num factor)
{
    linear form;
    if (open_exact(x, value, &form))
        add_each_exact(x, sum, &form, factor);
    else
        linear_add_term(sum, value, factor);
}

void expand_value(range_query *query, linear *sum, ir_node *value, num factor, ir_point point)
{
    expansion x = {.query = query, .point = point, .steps_left = EXPANSION_STEPS};
    linear opened = *sum;
    add_exact(&x, &opened, value, factor);
    if (opened.invalid)
        linear_add_term(sum, value, factor);
    else
        *sum = opened;
}

void expand_form(range_query *query, const linear *form, ir_point point, linear *opened)
{
    linear_set(opened, form->constant);
    opened->invalid = form->invalid;
    for (const term *t = form->terms; t < form->terms + form->count; t++)
        expand_value(query, opened, t->name, t->factor, point);
}

void expand_offset(range_query *query, linear *sum, ir_node *value, ir_point point)
{
    expansion x = {.query = query, .point = point, .steps_left = EXPANSION_STEPS};
    linear modular;
    linear_set(&modular, 0);
    if (value->op.type->precision < point.block->function->pointer_precision)
        linear_add_term(&modular, value, 1);
    else
        add_modular(&x, &modular, value, 1, value->op.type->precision);
    add_each_exact(&x, sum, &modular, 1);
}

void expand_difference(range_query *query, linear *difference, ir_node *a, ir_node *b,
                       ir_point point)
{
    linear_set(difference, 0);
    expand_value(query, difference, a, 1, point);
    expand_value(query, difference, b, -1, point);
}

bool expand_wrapped(range_query *query, ir_node *node, ir_point point, wrapped_form *form)
{
    linear step;
    if (!expand_step(node, &step))
        return false;
    expansion x = {.query = query, .point = point, .steps_left = EXPANSION_STEPS};
    linear_set(&form->base, 0);
    linear_set(&form->inner, 0);
    form->window = window_of(node);
    if (moves_pointer(node)) {
        add_exact(&x, &form->base, node->operands[0], 1);
        linear_set(&step, 0);
        add_modular(&x, &step, node->operands[1], 1, node->op.type->precision);
    }
    add_each_exact(&x, &form->inner, &step, 1);
    return !form->base.invalid && !form->inner.invalid;
}
