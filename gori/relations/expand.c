#include "gori/relations/expand.h"

#include "gori/chain.h"
#include "gori/relations/summary.h"
#include "gori/sites.h"

/* How many definitions one expansion looks at. */
enum { EXPANSION_STEPS = 16 };
/* Conditions on a pointer that are searched for a limit that it has reached, and the operands
   of a PHI that are compared. */
enum { LIMIT_REACH = 6, MAX_JOINED = 4 };

typedef struct expansion {
    range_query *query;
    ir_point point;
    unsigned steps_left;
    /* Whether to look for a common base of pointers, through loops and exact divisions. */
    bool seeks_base;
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

/* A name from before NAME's block that EDGE finds equal to it; or null. */
static ir_node *equal_on(const ir_edge *edge, const ir_node *name)
{
    if (edge->kind != EDGE_IF_TRUE && edge->kind != EDGE_IF_FALSE)
        return NULL;
    const ir_node *test = ir_read(edge->from)->branch;
    unsigned own = test->operands[1] == name;
    ir_node *other = test->operands[1 - own];
    bool is_equal = test->operands[own] == name && ir_is_stable_name(other) &&
                    op_order(test->op.code, edge->kind == EDGE_IF_TRUE) == REL_EQ;
    return is_equal && ir_is_defined_above(other, name->block) ? other : NULL;
}

/* The limit that the pointer NAME has reached, if the point follows the exit of a loop that runs it
   up to one; otherwise NAME. */
static ir_node *limit_reached(const expansion *x, ir_node *name)
{
    if (name->op.type->kind != TYPE_POINTER || !ir_is_stable_name(name) || !sites_may_relate(name))
        return name;
    ir_node *limit = ir_point_edge(x->point) ? equal_on(ir_point_edge(x->point), name) : NULL;
    ir_block *block = ir_point_source(x->point);
    for (unsigned i = 0; !limit && i < LIMIT_REACH; i++, block = block->dominator) {
        block = sites_nearest(name, block, RELATING_SITES);
        if (!block)
            break;
        if (block->pred_count == 1)
            limit = equal_on(block->preds, name);
    }
    return limit ? limit : name;
}

/* Whether VALUE is an exact quotient by a divisor of FACTOR, as a size in elements is. */
static bool cancels_division(const expansion *x, ir_node *value, num factor)
{
    return chain_continues(value) && value->op.code == OP_EXACT_DIV &&
           linear_takes_operation(value) && ir_is_number(value->operands[1]) &&
           irange_low(value->operands[1]->known) > 0 &&
           factor % irange_low(value->operands[1]->known) == 0 &&
           !query_may_survive_fault(x->query, value, x->point);
}

static void add_modular(expansion *x, linear *sum, ir_node *value, num factor, unsigned precision);

static bool is_defined_above(const linear *form, const ir_block *block)
{
    for (unsigned i = 0; i < form->count; i++)
        if (!ir_is_defined_above(form->terms[i].name, block))
            return false;
    return !form->invalid;
}

static bool is_zero_at(const expansion *x, const linear *form, ir_point point)
{
    interval bounds;
    return !form->invalid &&
           (!linear_bounds(x->query, form, point, &bounds) || (!bounds.low && !bounds.high));
}

/* What each iteration adds to PHI, whose back edge has that index; 0 unless it is a constant. */
static num constant_step(ir_node *phi, unsigned back)
{
    linear step;
    ir_node *next = phi->operands[back];
    return next->op.type == phi->op.type && expand_step(next, &step) && step.count == 1 &&
                   linear_factor(&step, phi) == 1
               ? step.constant
               : 0;
}

/* Sets FORM to the pointer PHI in a loop's header, if a counter of the loop has a known value and
   so tells the number of iterations. */
static bool open_counted(expansion *x, ir_node *phi, linear *form)
{
    unsigned back = ir_is_back_edge(&phi->block->preds[1]), precision = phi->op.type->precision;
    num stride = phi->arity == 2 ? constant_step(phi, back) : 0;
    ir_node *counter = stride ? phi->block->first : NULL;
    for (unsigned i = 0; i < MAX_JOINED && counter && counter->kind == IR_PHI;
         i++, counter = counter->next) {
        bool is_word = counter->op.type->kind == TYPE_INTEGER &&
                       counter->op.type->precision == precision && ir_is_stable_name(counter);
        num pace = is_word ? constant_step(counter, back) : 0;
        range now = pace == 1 || pace == -1 ? query_at(x->query, counter, x->point) : NULL;
        if (!now || !irange_is_constant(now))
            continue;
        linear_set(form, 0);
        linear_add_constant(form, as_signed(irange_low(now), precision), stride * pace);
        add_modular(x, form, counter->operands[!back], -stride * pace, precision);
        add_modular(x, form, phi->operands[!back], 1, precision);
        return !form->invalid;
    }
    return false;
}

/* Sets FORM to the pointer PHI, if all its operands come to the same.  The end of a filled array
   is such a PHI, of the paths for one element and for more. */
static bool open_join(expansion *x, ir_node *phi, linear *form)
{
    if (phi->op.type->kind != TYPE_POINTER || !ir_is_stable_name(phi) ||
        ir_definition(phi)->kind != IR_PHI || phi->arity > MAX_JOINED || phi->arity > x->steps_left)
        return false;
    x->steps_left -= phi->arity;
    if (ir_heads_loop(phi->block))
        return open_counted(x, phi, form);
    linear forms[MAX_JOINED], *fullest = NULL;
    for (unsigned i = 0; i < phi->arity; i++) {
        expansion on_edge = *x;
        on_edge.point = ir_along(&phi->block->preds[i]);
        linear_set(&forms[i], 0);
        add_modular(&on_edge, &forms[i], phi->operands[i], 1, phi->op.type->precision);
        x->steps_left = on_edge.steps_left;
        if (!is_defined_above(&forms[i], phi->block))
            return false;
        if (!fullest || forms[i].count > fullest->count)
            fullest = &forms[i];
    }
    if (!fullest)
        return false;
    *form = *fullest;
    for (unsigned i = 0; i < phi->arity; i++) {
        linear_add(&forms[i], form, -1);
        if (!is_zero_at(x, &forms[i], ir_along(&phi->block->preds[i])))
            return false;
    }
    return true;
}

/* Adds a form that equals FACTOR times VALUE modulo 2^PRECISION.  Operations of at least that
   precision can be expanded without a proof that they do not wrap. */
static void add_modular(expansion *x, linear *sum, ir_node *value, num factor, unsigned precision)
{
    linear step;
    value = x->seeks_base ? limit_reached(x, value) : value;
    if (ir_is_number(value)) {
        linear_add_constant(sum, as_signed(irange_low(value->known), precision), factor);
    } else if (x->seeks_base && value->op.type->precision >= precision &&
               open_join(x, value, &step)) {
        linear_add(sum, &step, factor);
    } else if (x->seeks_base && x->steps_left && cancels_division(x, value, factor)) {
        x->steps_left--;
        add_modular(x, sum, value->operands[0], factor / irange_low(value->operands[1]->known),
                    precision);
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

/* Sets FORM to the difference of pointers NODE, if they have one base, so that only offsets are
   left. */
static bool open_distance(expansion *x, ir_node *node, linear *form)
{
    if (node->op.code != OP_POINTER_DIFF || x->query->is_path)
        return false;
    expansion inner = *x;
    inner.seeks_base = true;
    inner.steps_left = 2 * EXPANSION_STEPS;
    linear distance;
    linear_set(&distance, 0);
    add_modular(&inner, &distance, node, 1, node->op.type->precision);
    for (unsigned i = 0; i < distance.count; i++)
        if (distance.terms[i].name->op.type->kind == TYPE_POINTER)
            return false;
    if (linear_factor(&distance, node) || !move_into(x, &distance, window_of(node)))
        return false;
    *form = distance;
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
    if (open_distance(x, node, form) || expand_step_is_exact(node) ||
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

void expand_modular(range_query *query, linear *sum, ir_node *value, num factor, ir_point point)
{
    expansion x = {query, point, EXPANSION_STEPS, .seeks_base = !query->is_path};
    add_modular(&x, sum, value, factor, value->op.type->precision);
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
