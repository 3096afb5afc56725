#include "passes/warnings/guesses/positions.h"

#include "gori/chain.h"
#include "gori/induction/trips.h"
#include "ir/order.h"
#include "passes/warnings/guesses/evidence.h"
#include "passes/warnings/guesses/iterations.h"
#include "passes/warnings/guesses/numbers.h"
#include "passes/warnings/guesses/output.h"

/* Names that a bound is made of, loops among them, and dominators searched for a test. */
enum { MAX_NAMES = 48, MAX_LOOPS = 3, TEST_REACH = 64 };
/* Stands for the iterations of a loop that nothing limits. */
enum { MANY_ITERATIONS = 1 << 24 };

/* Replaces each result and PHI in a bound by the value that leaves the least. */
typedef struct shrinkage {
    viewpoint at;
    const ir_node *culprit;
    bool is_endless;
    /* What has been replaced, with its factor in the bound. */
    unsigned name_count, loop_count;
    term names[MAX_NAMES];
    loop_body loops[MAX_LOOPS];
} shrinkage;

static bool shrink(shrinkage *s, linear *form, const ir_block *top, bool repeats);

static bool is_from_memory(ir_node *value)
{
    if (value && chain_continues(value) && value->op.code == OP_CONVERT)
        value = value->operands[0];
    return value && ir_definition(value)->kind == IR_LOAD;
}

/* A call that REPEATS is not expected to print its longest string or counter every time. */
static num expected_result(const shrinkage *s, const ir_node *call,
                           const printf_signature *signature, bool repeats)
{
    printf_output output;
    if (!output_measure(s->at.query, call, signature, &output))
        return repeats;
    num total = 0;
    for (unsigned i = 0; i < output.pieces.count; i++) {
        const printf_piece *piece = &output.pieces.items[i];
        bool is_free = !repeats || (piece->operands.value && is_from_memory(piece->argument));
        total += is_free ? piece->length.likely : piece->length.least;
    }
    return num_max(total, repeats);
}

/* FACTOR times what PHI receives on EDGE, shrunk as far back as TOP. */
static linear shrunk_operand(shrinkage *s, const term *phi, const ir_edge *edge,
                             const ir_block *top, bool repeats)
{
    linear value = form_of_offset((viewpoint){s->at.query, ir_along(edge)},
                                  phi->name->operands[ir_pred_index(edge)]);
    value = form_sum(form_of_number(0), &value, phi->factor);
    value.invalid |= top && !shrink(s, &value, top, repeats);
    return value;
}

/* Fails if the position is reset or clamped on some path. */
static bool shrink_join(shrinkage *s, linear *form, const term *phi, bool repeats)
{
    const ir_block *join = phi->name->block;
    linear least = shrunk_operand(s, phi, &join->preds[0], join->dominator, repeats);
    for (unsigned i = 1; i < join->pred_count; i++) {
        linear other = shrunk_operand(s, phi, &join->preds[i], join->dominator, repeats);
        linear apart = form_sum(other, &least, -1);
        /* They may differ by a result that is added only if it is positive. */
        if (apart.invalid || apart.count > 1 ||
            (apart.count && ir_definition(apart.terms[0].name)->kind != IR_CALL))
            return false;
        least = (apart.count ? apart.terms[0].factor : apart.constant) < 0 ? other : least;
    }
    linear_add(form, &least, 1);
    return true;
}

static num most_iterations(const shrinkage *s, const loop_body *loop, const ir_node *position)
{
    ir_block *header = loop->blocks[0];
    num most = trips_at_most(s->at.query, header, 0);
    most = most < 0 ? MANY_ITERATIONS : num_min(most, MANY_ITERATIONS);
    viewpoint end = {s->at.query, ir_end(loop->back->from)};
    for (ir_node *phi = header->first; phi && phi->kind == IR_PHI; phi = phi->next) {
        range values = query_at(end.query, phi, end.point);
        if (phi == position || values->type->kind != TYPE_INTEGER || range_is_empty(values) ||
            !linear_takes(values->type))
            continue;
        range inside = numbers_within_arrays(end, phi, values);
        if (!range_within(values, inside))
            most = num_min(most, irange_high(inside) - irange_low(inside) + 1);
    }
    return most;
}

static bool shrink_loop(shrinkage *s, linear *form, const term *phi)
{
    loop_body *loop = &s->loops[s->loop_count];
    if (s->loop_count == MAX_LOOPS || !loop_body_of(phi->name->block, loop))
        return false;
    s->loop_count++;
    const ir_node *earlier = s->culprit;
    s->culprit = NULL;
    linear step = shrunk_operand(s, phi, loop->back, phi->name->block, true);
    linear_add_term(&step, phi->name, -phi->factor);
    if (step.invalid || step.count || step.constant > 0 || !s->culprit)
        return false;
    s->culprit = earlier ? earlier : s->culprit;
    num iterations = most_iterations(s, loop, phi->name);
    s->is_endless |= iterations == MANY_ITERATIONS;
    linear first = shrunk_operand(s, phi, loop->entry, NULL, false);
    linear_add(form, &first, 1);
    linear_add(form, &step, iterations - loop_body_has(loop, s->at.point.block));
    return true;
}

/* A term that can be replaced, and is defined below TOP's PHIs, or anywhere if that is null. */
static const term *next_term(const linear *form, const ir_block *top, printf_signature *signature)
{
    const term *latest = NULL;
    for (const term *t = form->terms; t < form->terms + form->count; t++) {
        ir_node *name = ir_definition(t->name);
        printf_signature found = {0};
        bool is_output = name->kind == IR_CALL && t->factor < 0 &&
                         output_signature_of(name, &found) && found.destination != NO_ARGUMENT;
        bool is_below = !top || (ir_dominates(top, name->block) &&
                                 (name->block != top || (is_output && ir_heads_loop(top))));
        if (is_below && (is_output || name->kind == IR_PHI) &&
            (!latest || ir_has_run(latest->name, ir_before(name)))) {
            latest = t;
            *signature = found;
        }
    }
    return latest;
}

static bool shrink(shrinkage *s, linear *form, const ir_block *top, bool repeats)
{
    printf_signature signature;
    for (const term *next; !form->invalid && (next = next_term(form, top, &signature));) {
        if (s->name_count == MAX_NAMES)
            return false;
        const term *t = &s->names[s->name_count];
        s->names[s->name_count++] = *next;
        linear_remove(form, t->name);
        if (t->name->kind == IR_CALL) {
            linear_add_constant(form, expected_result(s, t->name, &signature, repeats), t->factor);
            if (!s->culprit && signature.bound != NO_ARGUMENT)
                s->culprit = t->name;
        } else if (ir_heads_loop(t->name->block) ? !shrink_loop(s, form, t)
                                                 : !shrink_join(s, form, t, repeats)) {
            return false;
        }
    }
    return !form->invalid;
}

/* A test for failure, or of whether anything has been written yet, is no guard. */
static bool is_guard(const shrinkage *s, const ir_node *test)
{
    if (!test || test->kind != IR_BRANCH)
        return false;
    viewpoint at = viewpoint_before(s->at.query, test);
    linear right = form_of_offset(at, test->operands[1]);
    linear gap = form_sum(form_of_offset(at, test->operands[0]), &right, -1);
    bool is_near_zero = !gap.invalid && gap.count == 1 && gap.constant >= -1 && gap.constant <= 1;
    for (const term *t = s->names; t < s->names + s->name_count; t++)
        if ((chain_of_test_has(test, t->name) || (!gap.invalid && linear_factor(&gap, t->name))) &&
            !(is_near_zero && gap.terms[0].name == t->name && t->factor < 0))
            return true;
    return false;
}

static bool is_guarded(const shrinkage *s)
{
    for (const loop_body *loop = s->loops; loop < s->loops + s->loop_count; loop++)
        for (unsigned i = 0; i < loop->count; i++)
            if (is_guard(s, loop->blocks[i]->branch))
                return true;
    ir_block *block = s->at.point.block->dominator;
    for (unsigned i = 0; block && i < TEST_REACH; i++, block = block->dominator)
        if (is_guard(s, ir_read(block)->branch))
            return true;
    return false;
}

const ir_node *position_passes_end(viewpoint at, ir_node *bound, bool is_made_to_measure)
{
    shrinkage s = {.at = at};
    linear left = form_of_offset(at, bound);
    if (!shrink(&s, &left, NULL, false) || !s.culprit)
        return NULL;
    for (const term *t = left.terms; t < left.terms + left.count; t++)
        if (!ir_has_run(t->name, at.point))
            return NULL;
    bool passes = form_bounds(at, &left).high < 0 ||
                  (s.is_endless && !is_made_to_measure &&
                   source_of_form_bound(at, &left, UPPER_BOUND) != BOUND_FROM_PROGRAM);
    return passes && !is_guarded(&s) ? s.culprit : NULL;
}
