#include "passes/warnings/guesses/iterations.h"

#include "gori/induction/steps.h"
#include "ir/order.h"
#include "passes/warnings/guesses/output.h"

enum { MAX_NESTING = 3 };

bool loop_body_has(const loop_body *body, const ir_block *block)
{
    for (unsigned i = 0; i < body->count; i++)
        if (body->blocks[i] == block)
            return true;
    return false;
}

static bool add_block(loop_body *body, ir_block *block)
{
    if (loop_body_has(body, block))
        return true;
    if (body->count == MAX_LOOP_BLOCKS)
        return false;
    body->blocks[body->count++] = ir_read(block);
    return true;
}

bool loop_body_of(ir_block *header, loop_body *body)
{
    if (ir_read(header)->pred_count != 2 || !ir_heads_loop(header))
        return false;
    unsigned back = ir_is_back_edge(&header->preds[1]);
    *body = (loop_body){&header->preds[!back], &header->preds[back], 1, {header}};
    add_block(body, body->back->from);
    for (unsigned i = 1; i < body->count; i++)
        for (unsigned k = 0; k < body->blocks[i]->pred_count; k++)
            if (!add_block(body, body->blocks[i]->preds[k].from))
                return false;
    return true;
}

typedef struct counted_loop {
    viewpoint at;
    loop_body body;
    ir_node *test;
    /* The number of the last iteration that reaches AT, from 0. */
    linear last;
} counted_loop;

static bool is_variable_of(const counted_loop *loop, ir_node *name)
{
    return name->block == loop->body.blocks[0] && ir_definition(name)->kind == IR_PHI;
}

/* From -UNBOUNDED to UNBOUNDED if it is not known. */
static interval step_of(const counted_loop *loop, ir_node *phi)
{
    loop_step step;
    if (step_of_iteration(loop->at.query, phi, 0, &step))
        return step.amount;
    /* A pointer may be moved by a helper. */
    viewpoint end = {loop->at.query, ir_along(loop->body.back)};
    linear moved = form_of_offset(end, phi->operands[ir_pred_index(loop->body.back)]);
    linear_add_term(&moved, phi, -1);
    return offset_bounds(end, &moved);
}

/* The end of STEP that is nearer to 0. */
static num least_step(interval step)
{
    return step.low > 0 ? step.low : step.high < 0 ? step.high : 0;
}

/* Replaces the loop's variables in FORM by their initial values, and sets *CHANGE to what each
   iteration adds to it.  False if some step is unknown or, with IS_EXACT, varies. */
static bool rewind_form(const counted_loop *loop, linear *form, bool is_exact, num *change)
{
    const linear given = *form;
    const ir_edge *entry = loop->body.entry;
    *change = 0;
    for (const term *t = given.terms; t < given.terms + given.count; t++) {
        if (!is_variable_of(loop, t->name))
            continue;
        interval step = step_of(loop, t->name);
        if ((step.low < 0 && step.high > 0) || (is_exact && step.low != step.high) ||
            num_max(least_step(step), -least_step(step)) > INT32_MAX)
            return false;
        linear first = form_of_offset((viewpoint){loop->at.query, ir_along(entry)},
                                      t->name->operands[ir_pred_index(entry)]);
        linear_remove(form, t->name);
        linear_add(form, &first, t->factor);
        *change += t->factor * least_step(step);
    }
    return !form->invalid;
}

static bool tests_for_failed_output(const ir_node *test)
{
    printf_signature signature;
    return ir_definition(test->operands[0])->kind == IR_CALL &&
           output_signature_of(test->operands[0], &signature) && ir_is_number(test->operands[1]) &&
           irange_low(test->operands[1]->known) <= 0;
}

/* The loop's one exit, apart from exceptions and failures of printf; or null. */
static const ir_edge *sole_exit(const loop_body *body)
{
    const ir_edge *found = NULL;
    for (ir_block *const *block = body->blocks; block < body->blocks + body->count; block++) {
        for (unsigned i = 0; i < (*block)->succ_count; i++) {
            const ir_edge *edge = ir_succ(*block, i);
            if (edge->kind == EDGE_IRREGULAR || loop_body_has(body, edge->to))
                continue;
            if (edge->kind != EDGE_IF_TRUE && edge->kind != EDGE_IF_FALSE)
                return NULL;
            if (tests_for_failed_output((*block)->branch))
                continue;
            if (found)
                return NULL;
            found = edge;
        }
    }
    return found;
}

/* Sets LOOP->last to how often the test is passed, if that is while GAP is positive, and each
   iteration takes FALL from it. */
static bool count_passes(counted_loop *loop, const linear *gap, num fall)
{
    arena *memory = ir_arena(loop->at.point.block->function);
    loop->last = form_of_number(num_div(memory, gap->constant, fall, ROUND_UP));
    for (const term *t = gap->terms; t < gap->terms + gap->count; t++) {
        if (t->factor % fall || !ir_is_defined_above(t->name, loop->body.blocks[0]))
            return false;
        linear_add_term(&loop->last, t->name, t->factor / fall);
    }
    return true;
}

static bool count_iterations(viewpoint at, ir_block *header, counted_loop *loop)
{
    loop->at = at;
    const ir_block *here = at.point.block;
    if (!loop_body_of(header, &loop->body) || !loop_body_has(&loop->body, here) ||
        !ir_dominates(here, loop->body.back->from))
        return false;
    const ir_edge *exit = sole_exit(&loop->body);
    if (!exit || !ir_dominates(exit->from, loop->body.back->from))
        return false;
    ir_node *test = loop->test = exit->from->branch;
    viewpoint there = viewpoint_before(at.query, test);
    linear left = form_of_offset(there, test->operands[0]);
    linear gap = form_sum(form_of_offset(there, test->operands[1]), &left, -1);
    num change = 0;
    if (!rewind_form(loop, &gap, true, &change) || !change)
        return false;
    relation stays = op_order(test->op.code, exit->kind == EDGE_IF_FALSE);
    if (change > 0) {
        gap = form_sum(form_of_number(0), &gap, -1);
        stays = relation_swap(stays);
    }
    num fall = num_max(change, -change);
    if (stays != REL_LT && stays != REL_LE && (stays != REL_NE || gap.constant % fall))
        return false;
    linear_add_constant(&gap, stays == REL_LE, 1);
    if (!count_passes(loop, &gap, fall))
        return false;
    linear_add_constant(&loop->last, here != test->block && ir_dominates(test->block, here), -1);
    return form_bounds(at, &loop->last).high >= 0;
}

/* The header of the innermost loop that has a variable in FORM; or null. */
static ir_block *innermost_header(const linear *form)
{
    ir_block *inner = NULL;
    for (const term *t = form->terms; !form->invalid && t < form->terms + form->count; t++)
        if (ir_definition(t->name)->kind == IR_PHI && ir_heads_loop(t->name->block) &&
            (!inner || ir_dominates(inner, t->name->block)))
            inner = t->name->block;
    return inner;
}

static bool move_to_last(const counted_loop *loop, linear *form)
{
    linear moved = *form;
    num change = 0;
    if (!rewind_form(loop, &moved, false, &change))
        return false;
    *form = form_sum(moved, &loop->last, change);
    return true;
}

/* A choice that is being judged by itself, as of a format, may leave the last iteration out. */
static bool is_reached(const counted_loop *loop)
{
    if (!loop->at.query->taken)
        return true;
    for (ir_node *phi = loop->body.blocks[0]->first; phi && phi->kind == IR_PHI; phi = phi->next) {
        linear value = form_of_name(phi);
        if (phi->op.type->kind == TYPE_INTEGER && move_to_last(loop, &value) && !value.count &&
            !value.invalid &&
            !irange_contains(query_at(loop->at.query, phi, loop->at.point), value.constant))
            return false;
    }
    return !loop->last.count;
}

/* Returns the loop's exit test, or null.  Then *AT stands for the whole loop, as the next one out
   sees it. */
static const ir_node *finish_loop(viewpoint *at, which_iteration which, ir_block *header,
                                  linear *form)
{
    counted_loop loop;
    if (!header || !count_iterations(*at, header, &loop))
        return NULL;
    if (which == FIRST_ITERATION)
        loop.last = form_of_number(0);
    if (!is_reached(&loop) || !move_to_last(&loop, form))
        return NULL;
    at->point = ir_end(loop.body.entry->from);
    return loop.test;
}

const ir_node *form_in_iteration(viewpoint at, which_iteration which, linear *form)
{
    const ir_node *innermost = finish_loop(&at, which, innermost_header(form), form);
    for (unsigned i = 1; innermost && i < MAX_NESTING; i++)
        if (!finish_loop(&at, which, innermost_header(form), form))
            break;
    return innermost;
}

/* Where a pointer that loops may have moved started out. */
static address origin_of(viewpoint at, address place)
{
    loop_body body;
    for (unsigned i = 0; i < MAX_NESTING && place.root && place.root->kind == IR_PHI &&
                         loop_body_of(place.root->block, &body);
         i++)
        address_of_pointer((viewpoint){at.query, ir_along(body.entry)},
                           place.root->operands[ir_pred_index(body.entry)], &place);
    return place;
}

const ir_node *address_in_iteration(viewpoint at, which_iteration which, address *place)
{
    linear offset = address_as_form(place), part_start = place->part_start;
    const ir_node *test = form_in_iteration(at, which, &offset);
    if (!test)
        return NULL;
    address last = origin_of(at, *place);
    if (last.root && linear_remove(&offset, last.root) != 1)
        return NULL;
    last.offset = offset;
    if (place->part_size != SIZE_UNKNOWN && last.root == place->root) {
        form_in_iteration(at, which, &part_start);
        last.part_start = part_start;
    } else if (place->part_size != SIZE_UNKNOWN) {
        /* The pointer steps from one structure to the next. */
        return NULL;
    }
    *place = last;
    return test;
}
