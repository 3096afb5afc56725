/* Turns the conditions into the guard's code.

   The guard computes in unsigned 64-bit words, where nothing is undefined.  Before it compares two
   sums, it tests whatever is needed for the words to hold their exact values. */
#include "ir/order.h"
#include "passes/checks/removal.h"
#include "passes/loops/scope.h"

/* MAX_MONOMIALS terms of this many bits cannot overflow a signed word. */
enum { TERM_BITS = 59 };

static const ir_expr *word(const version_scope *scope, num value)
{
    return expr_constant(irange_constant(word_type(scope, false), value));
}

static const ir_expr *binary(version_scope *scope, opcode code, bool is_signed, const ir_expr *a,
                             const ir_expr *b)
{
    scope->cost += code == OP_MIN || code == OP_MAX ? 3 : 1;
    return expr_binary(code, word_type(scope, is_signed), a, b);
}

static bool fits(const version_scope *scope, const poly *p, bool is_signed)
{
    interval bounds = poly_bounds(p, variable_values, NULL);
    return num_le(word_type(scope, is_signed)->min, bounds.low) &&
           num_le(bounds.high, word_type(scope, is_signed)->max);
}

static const ir_expr *derived_value(version_scope *scope, const variable *v)
{
    const ir_expr *a = guard_value(scope, v->left), *b = guard_value(scope, v->right);
    bool is_signed = !fits(scope, v->left, false) || !fits(scope, v->right, false);
    if (v->code == OP_CONVERT)
        return v->right->constant < LINEAR_PRECISION
                   ? binary(scope, OP_AND, false, a,
                            word(scope, ((num)1 << v->right->constant) - 1))
                   : a;
    if (v->code == OP_DIV && v->right->count)
        b = binary(scope, OP_MAX, is_signed, b, word(scope, 1));
    return binary(scope, v->code, is_signed, a, b);
}

static const ir_expr *variable_value(version_scope *scope, const variable *v)
{
    if (v->kind == VARIABLE_DERIVED)
        return derived_value(scope, v);
    const range_type *type = v->name->op.type;
    return expr_unary(OP_CONVERT, type_integer(type->pool, type->precision, type->is_signed),
                      expr_value(scope->loop->header->function, v->copy ? v->copy : v->name));
}

const ir_expr *guard_value(version_scope *scope, const poly *p)
{
    const ir_expr *sum = NULL;
    for (const monomial *term = p->terms; term < p->terms + p->count; term++) {
        const ir_expr *product = variable_value(scope, term->variables[0]);
        for (unsigned i = 1; i < term->degree; i++)
            product =
                binary(scope, OP_MUL, false, product, variable_value(scope, term->variables[i]));
        bool subtracts = sum && term->factor == -1;
        if (term->factor != 1 && !subtracts)
            product = binary(scope, OP_MUL, false, product, word(scope, term->factor));
        sum = sum ? binary(scope, subtracts ? OP_SUB : OP_ADD, false, sum, product) : product;
    }
    if (sum && p->constant)
        sum = binary(scope, OP_ADD, false, sum, word(scope, p->constant));
    return sum ? expr_unary(OP_CONVERT, word_type(scope, false), sum) : word(scope, p->constant);
}

static const poly *positive_terms(const version_scope *scope, const poly *p)
{
    const poly *sum = number(scope, 0);
    for (unsigned i = 0; i < p->count; i++)
        if (p->terms[i].factor > 0)
            sum = poly_add(sum, poly_term(scope->memory, &p->terms[i]), 1);
    return sum;
}

/* Null unless both sides fit in words.  In an unsigned comparison a negative RIGHT looks huge,
   which at worst fails the guard. */
static const ir_expr *compared(version_scope *scope, const poly *left, opcode code,
                               const poly *right)
{
    bool is_signed = fits(scope, left, true) && fits(scope, right, true);
    if (!is_signed &&
        !(fits(scope, left, false) && (fits(scope, right, false) || fits(scope, right, true))))
        return NULL;
    const range_type *type = word_type(scope, is_signed);
    /* A large constant takes an instruction of its own. */
    scope->cost += 2 + (num_abs(scope->memory, left->constant - right->constant) > INT32_MAX);
    return expr_binary(code, type_boolean(type->pool),
                       expr_unary(OP_CONVERT, type, guard_value(scope, left)),
                       expr_unary(OP_CONVERT, type, guard_value(scope, right)));
}

/* The left side of the comparison for P: usually its positive terms.  A distance between two
   addresses stands alone, as it may fill a whole word. */
static const poly *left_of(const version_scope *scope, const poly *p)
{
    for (const monomial *term = p->terms; term < p->terms + p->count; term++) {
        const variable *v = term->variables[0];
        if (term->factor == 1 && term->degree == 1 && !v->name && v->code == OP_CONVERT)
            return poly_term(scope->memory, term);
    }
    return positive_terms(scope, p);
}

static const poly *right_of(const version_scope *scope, const poly *p)
{
    return poly_add(poly_plus(left_of(scope, p), p->constant), p, -1);
}

static const ir_expr *test_of(version_scope *scope, const poly *p, bool is_nonzero)
{
    const poly *left = left_of(scope, p), *right = right_of(scope, p);
    opcode code = is_nonzero ? OP_NE : OP_GE;
    const ir_expr *test = NULL;
    if (p->constant == -1 && !is_nonzero)
        test = compared(scope, left, OP_GT, right);
    else if (left->count)
        test = compared(scope, left, code, poly_plus(right, -p->constant));
    return test ? test : compared(scope, poly_plus(left, p->constant), code, right);
}

static bool is_known(const poly *p)
{
    return p && num_le(0, poly_bounds(p, variable_values, NULL).low);
}

/* After a test of one variable, narrows its range for the rest of the guard. */
static void learn(const version_scope *scope, const poly *p)
{
    if (p->count != 1 || p->terms[0].degree != 1)
        return;
    interval *values = &p->terms[0].variables[0]->values;
    num factor = p->terms[0].factor;
    num end = num_div(scope->memory, -p->constant, factor, factor > 0 ? ROUND_UP : ROUND_DOWN);
    if (factor > 0)
        values->low = num_min(num_max(values->low, end), values->high);
    else
        values->high = num_max(num_min(values->high, end), values->low);
}

static bool add_test(version_scope *scope, loop_rewrite *plan, const poly *p, bool is_nonzero)
{
    if (!is_nonzero && is_known(p))
        return true;
    const ir_expr *test = test_of(scope, p, is_nonzero);
    if (!test)
        return false;
    VECTOR_PUSH(scope->memory, plan->steps, (guard_step){.value = test});
    /* Hiding a test takes a copy of its operand. */
    scope->cost += plan->has_overflow_checks;
    if (!is_nonzero)
        learn(scope, p);
    return true;
}

static bool prepare_derived(version_scope *scope, loop_rewrite *plan, const poly *p);

/* Adds tests that keep each term of P within TERM_BITS.  No real size or trip count fails them. */
static bool limit_terms(version_scope *scope, loop_rewrite *plan, const poly *p)
{
    for (const monomial *term = p->terms; term < p->terms + p->count; term++) {
        interval bounds = poly_bounds(poly_term(scope->memory, term), variable_values, NULL);
        num most = (num)1 << TERM_BITS;
        if (num_le(-most, bounds.low) && num_le(bounds.high, most))
            continue;
        unsigned taken = num_bit_length(num_abs(scope->memory, term->factor) - 1);
        if (taken >= TERM_BITS)
            return false;
        most = (num)1 << (TERM_BITS - taken) / term->degree;
        for (unsigned i = 0; i < term->degree; i++) {
            const poly *v = poly_variable(scope->memory, term->variables[i]);
            if (!add_test(scope, plan, poly_add(number(scope, most), v, -1), false) ||
                !add_test(scope, plan, poly_plus(v, most), false))
                return false;
        }
    }
    return true;
}

bool guard_make_room(version_scope *scope, loop_rewrite *plan, const poly *p)
{
    return prepare_derived(scope, plan, p) &&
           (fits(scope, p, true) || (limit_terms(scope, plan, p) && fits(scope, p, true)));
}

/* The recursion follows derived variables, which are few. */
static bool prepare_derived(version_scope *scope, loop_rewrite *plan, const poly *p)
{
    variable *v;
    FOR_EACH_VARIABLE (v, p) {
        if (v->kind != VARIABLE_DERIVED)
            continue;
        bool is_ready =
            v->code == OP_CONVERT || (fits(scope, v->left, false) && fits(scope, v->right, false));
        if (is_ready
                ? !prepare_derived(scope, plan, v->left) || !prepare_derived(scope, plan, v->right)
                : !guard_make_room(scope, plan, v->left) || !guard_make_room(scope, plan, v->right))
            return false;
        variable_narrow(scope, v);
    }
    return true;
}

static bool write_test(version_scope *scope, loop_rewrite *plan, const condition *test)
{
    bool is_nonzero = test->kind == CONDITION_NONZERO;
    const poly *p = test->form;
    return prepare_derived(scope, plan, p) &&
           (add_test(scope, plan, p, is_nonzero) ||
            (limit_terms(scope, plan, right_of(scope, p)) &&
             add_test(scope, plan, p, is_nonzero)) ||
            (limit_terms(scope, plan, p) && add_test(scope, plan, p, is_nonzero)));
}

static ir_node *replacement_for(version_scope *scope, ir_node *value)
{
    const variable *v = variable_of(scope, value);
    return v && v->copy ? v->copy : value;
}

/* COPY's operation in a form that is defined for all operands: the loop might not have executed it,
   and GCC would infer ranges from undefined behaviour.  Null if the statement is safe as it is. */
static const ir_expr *speculable_form(const ir_node *copy)
{
    ir_function *function = copy->block->function;
    const range_type *type = copy->op.type;
    opcode code = copy->op.code;
    if (copy->kind != IR_OPERATION)
        return NULL;
    if ((code == OP_SHL || code == OP_SHR) && !ir_is_number(copy->operands[1])) {
        const range_type *counts = type_integer(type->pool, function->int_precision, false);
        const ir_expr *count =
            expr_binary(OP_AND, counts, expr_value(function, copy->operands[1]),
                        expr_constant(irange_constant(counts, type->precision - 1)));
        return expr_binary(code, type, expr_value(function, copy->operands[0]), count);
    }
    const range_type *bits = type_integer(type->pool, type->precision, false);
    if (code == OP_EXACT_DIV || code == OP_POINTER_PLUS || code == OP_POINTER_DIFF) {
        const ir_expr *a = expr_value(function, copy->operands[0]);
        const ir_expr *b = expr_value(function, copy->operands[1]);
        return code == OP_EXACT_DIV
                   ? expr_binary(opcode_in_guard(copy), type, a, b)
                   : expr_binary(code == OP_POINTER_PLUS ? OP_ADD : OP_SUB, bits, a, b);
    }
    bool may_overflow = type->is_signed && (opcode_is_arithmetic(code) || code == OP_ABS);
    return may_overflow ? arithmetic_in(bits, copy) : NULL;
}

static void write_definition(version_scope *scope, loop_rewrite *plan, variable *v)
{
    ir_node *copy = v->copy;
    guard_step step = {.copy = copy};
    name_inputs(scope, v->name, &step.inputs);
    step.replacements = step.inputs;
    for (unsigned i = 0; i < step.inputs.count; i++)
        step.replacements.names[i] = replacement_for(scope, step.inputs.names[i]);
    if (copy->kind == IR_OPERATION)
        copy->operands = memcpy(ARENA_NEW(scope->memory, ir_node *, MAX_INPUTS),
                                step.replacements.names, sizeof step.replacements.names);
    /* What every iteration computes, the first would have computed in any case. */
    scope->cost += (copy->kind == IR_LOAD || copy->op.code != OP_CONVERT) &&
                   !ir_dominates(v->name->block, scope->loop->latch->from);
    step.value = v->is_reached ? NULL : speculable_form(copy);
    VECTOR_PUSH(scope->memory, plan->steps, step);
}

static bool may_fault(const condition *item)
{
    const ir_node *node = item->name ? item->name->name : NULL;
    return node && (node->kind == IR_LOAD || item->name->is_reached ||
                    (node_divides(node) && !ir_is_number(node->operands[1])));
}

/* Whether another test implies the one at INDEX.  A load or a division may rely on this test, so a
   test that comes after one of those does not count. */
static bool is_implied(version_scope *scope, unsigned index)
{
    const condition *all = scope->conditions.items, *test = &all[index];
    for (unsigned i = 0; i < scope->conditions.count && (i < index || !may_fault(&all[i])); i++) {
        if (i == index || all[i].kind != test->kind)
            continue;
        const poly *excess = poly_add(test->form, all[i].form, -1);
        if (test->kind == CONDITION_NONZERO ? poly_is(excess, 0) : is_known(excess))
            return true;
    }
    return false;
}

/* Tests that the guard's COPY of LOAD has the value that the peeled iteration saw. */
static void confirm_load(version_scope *scope, loop_rewrite *plan, const ir_node *load,
                         ir_node *copy)
{
    ir_function *function = load->block->function;
    ir_node *seen = memcpy(ARENA_NEW(scope->memory, ir_node, 1), load, sizeof *load);
    VECTOR_PUSH(scope->memory, plan->steps,
                (guard_step){.copy = seen,
                             .time = runs_once_each(scope, load) ? WHILE_PEELED : BEFORE_PEELED});
    VECTOR_PUSH(
        scope->memory, plan->steps,
        (guard_step){.value = expr_binary(OP_EQ, type_boolean(&function->pool),
                                          expr_value(function, seen), expr_value(function, copy))});
    scope->cost += 2;
}

/* Each load is confirmed at once, as the next one may rely on its value. */
void guard_delay(version_scope *scope, loop_rewrite *plan)
{
    const guard_step *steps = plan->steps.items, *end = steps + plan->steps.count;
    memset(&plan->steps, 0, sizeof plan->steps);
    plan->peels = true;
    for (const guard_step *step = steps; step < end; step++) {
        VECTOR_PUSH(scope->memory, plan->steps, *step);
        for (unsigned i = 0; step->copy && i < scope->loads.count; i++) {
            ir_node *load = scope->loads.items[i];
            const variable *v = variable_of(scope, load);
            if (v->copy != step->copy || !may_change_while_peeled(scope, v))
                continue;
            confirm_load(scope, plan, load, v->copy);
        }
    }
}

/* The number of PLAN's steps after which V has its value, or more than there are. */
static unsigned steps_before(const loop_rewrite *plan, const variable *v)
{
    if (!v->place)
        return 0;
    unsigned count = 0;
    while (count < plan->steps.count && (!v->copy || plan->steps.items[count].copy != v->copy))
        count++;
    return count + 1;
}

/* The test may wrap, as either outcome is safe. */
void guard_skip_below(version_scope *scope, loop_rewrite *plan, const poly *p, num least)
{
    unsigned place = 0, count = plan->steps.count;
    variable *v;
    FOR_EACH_VARIABLE (v, p) {
        if (!v->name || (!v->place && !hoist_variables(scope, poly_variable(scope->memory, v))))
            return;
        place = steps_before(plan, v) > place ? steps_before(plan, v) : place;
    }
    if (place >= count)
        return;
    const range_type *type = word_type(scope, true);
    guard_step test = {.value =
                           expr_binary(OP_GE, type_boolean(type->pool),
                                       expr_unary(OP_CONVERT, type,
                                                  guard_value(scope, poly_plus(p, -p->constant))),
                                       expr_constant(irange_constant(type, least - p->constant)))};
    VECTOR_PUSH(scope->memory, plan->steps, test);
    guard_step *at = &plan->steps.items[place];
    memmove(at + 1, at, (count - place) * sizeof *at);
    *at = test;
}

bool guard_write(version_scope *scope, loop_rewrite *plan)
{
    bool peels = false;
    for (unsigned i = 0; i < scope->conditions.count; i++) {
        condition *item = &scope->conditions.items[i];
        if (item->kind == CONDITION_DEFINITION)
            write_definition(scope, plan, item->name);
        else if (item->kind == CONDITION_PEEL)
            peels = true;
        else if (is_implied(scope, i))
            *item = (condition){.kind = CONDITION_IMPLIED};
        else if (!write_test(scope, plan, item))
            return false;
    }
    if (peels)
        guard_delay(scope, plan);
    return true;
}
