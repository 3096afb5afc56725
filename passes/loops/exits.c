/* Classifies the exits of a loop, and finds the iteration in which each is taken. */
#include "ir/order.h"
#include "passes/loops/scope.h"

static void assume(loop_exit *exit, const poly *p)
{
    exit->assumptions[exit->assumption_count++] = p;
}

/* If P is affine in LOOP's iteration number, sets *START and returns the step, which is not 0. */
static const poly *progression(version_scope *scope, const ir_loop *loop, const poly *p,
                               unsigned precision, const poly **start)
{
    const poly *step =
        poly_split(form_expanded(scope, p, precision, loop), iteration_of(scope, loop), start);
    bool is_steady = form_is_invariant(scope, step, loop) && form_is_invariant(scope, *start, loop);
    return is_steady && !poly_is(step, 0) ? step : NULL;
}

static bool set_stride(loop_exit *exit, const poly *stride)
{
    exit->stride = stride;
    if (stride && stride->count)
        assume(exit, poly_plus(stride, -1));
    return stride && (stride->count || stride->constant > 0);
}

/* For `!=`: the loop continues until GAP, which is known modulo the size of TYPE, is zero. */
static bool count_to_zero(version_scope *scope, const ir_loop *loop, loop_exit *exit,
                          const poly *gap, const range_type *type)
{
    const poly *distance, *step = progression(scope, loop, gap, type->precision, &distance);
    if (!poly_is_number(step))
        return false;
    int sign = step->constant < 0 ? 1 : -1;
    exit->stride = poly_times(step, -sign);
    distance = poly_times(distance, sign);
    if (!distance)
        return false;
    const range_type *window = type_integer(type->pool, type->precision, distance->count);
    distance = poly_plus(distance, type_wrap(window, distance->constant) - distance->constant);
    if (type->kind == TYPE_POINTER && form_is_fixed(distance))
        distance = form_derived(scope, OP_CONVERT, distance, number(scope, type->precision));
    assume(exit, distance);
    assume(exit, poly_add(number(scope, type->mask), distance, -1));
    if (!poly_divide(distance, exit->stride))
        assume(exit, poly_times(form_derived(scope, OP_MOD, distance, exit->stride), -1));
    exit->room = poly_plus(distance, -1);
    return exit->room;
}

/* For an induction variable that may wrap: it must start within its type, and pass the limit before
   it wraps. */
static bool count_to_limit(version_scope *scope, loop_exit *exit, const poly *step)
{
    int sign = exit->order & REL_LT ? 1 : -1;
    const poly *last = poly_plus(exit->limit, exit->order & REL_EQ ? 0 : -sign);
    const poly *end = number(scope, sign > 0 ? exit->type->max : exit->type->min);
    exit->room = poly_times(poly_add(last, exit->start, -1), sign);
    assume(exit, poly_plus(exit->start, -exit->type->min));
    assume(exit, poly_add(number(scope, exit->type->max), exit->start, -1));
    assume(exit, poly_times(poly_add(end, poly_add(last, step, 1), -1), sign));
    return exit->room && set_stride(exit, poly_times(step, sign));
}

static ir_node *before_widening(ir_node *value)
{
    bool is_widened = ir_is_stable_name(value) && ir_definition(value)->kind == IR_OPERATION &&
                      value->op.code == OP_CONVERT && linear_takes_operation(value) &&
                      irange_fits(value->operands[0]->op.type->varying, value->op.type);
    return is_widened ? value->operands[0] : value;
}

static exit_kind classify(version_scope *scope, const ir_loop *loop, loop_exit *exit)
{
    const ir_node *test = exit->leaving->from->branch;
    if (!test || test->kind != IR_BRANCH || exit->leaving->kind == EDGE_IRREGULAR)
        return EXIT_DATA_DEPENDENT;
    const poly *sides[] = {form_of(scope, test->operands[0]), form_of(scope, test->operands[1])};
    bool stays[] = {form_is_invariant(scope, sides[0], loop),
                    form_is_invariant(scope, sides[1], loop)};
    if (stays[0] && stays[1])
        return EXIT_INVARIANT;
    relation order = op_order(test->op.code, exit->staying->kind == EDGE_IF_TRUE);
    if (!sides[0] || !sides[1] || order == REL_EQ || loop_of(scope->owner, test->block) != loop ||
        !ir_dominates(test->block, loop->latch->from))
        return EXIT_DATA_DEPENDENT;

    unsigned moving = stays[0];
    ir_node *iv = stays[!moving] ? before_widening(test->operands[moving]) : test->operands[0];
    const poly *gap = poly_add(sides[!moving], sides[moving], -1), *step = NULL;
    exit->order = order = moving ? relation_swap(order) : order;
    exit->type = iv->op.type;
    if (stays[!moving])
        step = progression(scope, loop, form_of(scope, iv), exit->type->precision, &exit->start);
    if (step) {
        exit->limit = sides[!moving];
        exit->ascends = order == REL_NE ? step->constant > 0 : order & REL_LT;
    }
    bool is_counted;
    if (order == REL_NE && iv == test->operands[moving]) {
        is_counted = count_to_zero(scope, loop, exit, gap, exit->type);
    } else if (order == REL_NE) {
        /* A widened induction variable can equal the limit only if the limit fits the narrow
           type. */
        gap = poly_add(sides[!moving], form_of(scope, iv), -1);
        is_counted = step && count_to_zero(scope, loop, exit, gap, exit->type) &&
                     form_is_nonnegative(scope, poly_plus(exit->limit, -exit->type->min),
                                         ir_along(loop->entry));
        assume(exit, poly_add(number(scope, exit->type->max), exit->limit, -1));
    } else {
        gap = poly_plus(poly_times(gap, order & REL_LT ? 1 : -1), order & REL_EQ ? 0 : -1);
        const poly *change = progression(scope, loop, gap, EXACTLY, &exit->room);
        is_counted = change ? exit->room && set_stride(exit, poly_times(change, -1))
                            : step && count_to_limit(scope, exit, step);
    }
    return is_counted ? EXIT_COMPUTABLE : EXIT_DATA_DEPENDENT;
}

const exit_list *exits_of(version_scope *scope, const ir_loop *loop)
{
    exit_list *exits = map_get(&scope->exits, loop->header->id);
    if (exits)
        return exits;
    exits = ARENA_NEW(scope->memory, exit_list, 1);
    map_add(&scope->exits, scope->memory, loop->header->id, exits);
    for (unsigned i = 0; i < loop->block_count; i++) {
        ir_block *block = ir_read(loop->blocks[i]);
        for (unsigned k = 0; k < block->succ_count; k++) {
            loop_exit exit = {.leaving = ir_succ(block, k)};
            if (loop_has(scope->owner, loop, exit.leaving->to) || ir_is_unreachable(exit.leaving))
                continue;
            exit.staying = ir_succ(block, k ? 0 : block->succ_count - 1);
            exit.kind = classify(scope, loop, &exit);
            VECTOR_PUSH(scope->memory, *exits, exit);
        }
    }
    return exits;
}

bool exit_is_certain(version_scope *scope, const ir_loop *loop, const loop_exit *exit)
{
    for (unsigned i = 0; i < exit->assumption_count; i++)
        if (!form_is_nonnegative(scope, exit->assumptions[i], ir_along(loop->entry)))
            return false;
    return exit->kind == EXIT_COMPUTABLE;
}

static bool is_in_guard(version_scope *scope, const poly *p)
{
    const variable *v;
    FOR_EACH_VARIABLE (v, p)
        if (v->kind == VARIABLE_DERIVED)
            return false;
    return form_is_fixed(p) && hoist_variables(scope, p);
}

/* The trip count for a step of 1 or -1, which needs no assumption: from any start, such a variable
   reaches a limit within its type before it wraps. */
static const ir_expr *unit_distance(version_scope *scope, const ir_loop *loop,
                                    const loop_exit *exit)
{
    const range_type *type = exit->type, *word = word_type(scope, false);
    const poly *limit = exit->limit;
    if (exit->order & REL_EQ)
        limit = poly_plus(limit, exit->ascends ? 1 : -1);
    ir_point entry = ir_along(loop->entry);
    bool is_of_type =
        !(exit->order & REL_EQ) && exit->leaving->from->branch->operands[0]->op.type == type;
    if (!is_of_type &&
        !(form_is_nonnegative(scope, poly_plus(limit, -type->min), entry) &&
          form_is_nonnegative(scope, poly_add(number(scope, type->max), limit, -1), entry)))
        return NULL;
    if (!is_in_guard(scope, exit->start) || !is_in_guard(scope, limit))
        return NULL;
    const range_type *bits = type_integer(type->pool, type->precision, false);
    type = type_integer(type->pool, type->precision, type->is_signed);
    const ir_expr *from = expr_unary(OP_CONVERT, type, guard_value(scope, exit->start));
    const ir_expr *to = expr_unary(OP_CONVERT, type, guard_value(scope, limit));
    if (exit->order != REL_NE)
        to = expr_binary(exit->ascends ? OP_MAX : OP_MIN, type, to, from);
    return expr_unary(OP_CONVERT, word,
                      exit->ascends ? expr_binary(OP_SUB, bits, to, from)
                                    : expr_binary(OP_SUB, bits, from, to));
}

const ir_expr *exit_iteration(version_scope *scope, const ir_loop *loop, const loop_exit *exit)
{
    if (exit->kind != EXIT_COMPUTABLE || !poly_is_number(exit->stride))
        return NULL;
    if (exit->limit && exit->stride->constant == 1)
        return unit_distance(scope, loop, exit);
    const range_type *word = word_type(scope, true), *bits = word_type(scope, false);
    const poly *past = poly_add(exit->room, exit->stride, 1);
    if (!exit_is_certain(scope, loop, exit) || !is_in_guard(scope, past))
        return NULL;
    interval bounds = poly_bounds(past, variable_values, NULL);
    if (num_lt(bounds.low, word->min) || num_lt(word->max, bounds.high))
        return NULL;
    const ir_expr *span =
        expr_binary(OP_MAX, word, guard_value(scope, past), expr_constant(word->zero));
    return expr_binary(OP_DIV, bits, span, guard_value(scope, exit->stride));
}
