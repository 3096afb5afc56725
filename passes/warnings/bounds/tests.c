#include "passes/warnings/bounds/tests.h"

#include "gori/chain.h"
#include "ir/order.h"

/* Definitions followed back from a branch, and dominators that are visited in a row. */
enum { MAX_NESTING = 6, MAX_DOMINATORS = 48 };

typedef struct listing {
    analysis *a;
    const ir_edge *edge;
    const comparison_fact *first;
} listing;

static void add_fact(listing *list, ir_node *left, relation order, ir_node *right, num constant)
{
    const comparison_fact fact = {left, right, constant, order, list->edge, list->first};
    list->first = ARENA_COPY(ir_arena(list->a->function), &fact);
}

/* Whether VALUE is how the front end writes a test on both sides: converted to unsigned, or moved
   down so that it wraps. */
static bool is_folded_range(analysis *a, ir_node *value)
{
    if (value->op.type->is_signed || !chain_continues(value))
        return false;
    const linear form = value_of(a, NULL, value);
    return form.count == 1 && (form.constant < 0 || form.terms[0].name->op.type->is_signed);
}

static void add_comparison(listing *list, const ir_node *test, bool outcome, unsigned depth);

/* False unless VALUE is computed from comparisons. */
static bool add_truth(listing *list, ir_node *value, bool outcome, unsigned depth)
{
    if (!depth || !chain_continues(value))
        return false;
    const opcode code = value->op.code;
    const bool is_boolean = value->op.type->precision == 1;
    if (op_relation(code)) {
        add_comparison(list, value, outcome, depth - 1);
        return true;
    }
    if (code == OP_CONVERT || (code == OP_NOT && is_boolean))
        return add_truth(list, value->operands[0], outcome == (code == OP_CONVERT), depth - 1);
    if (!is_boolean || code != (outcome ? OP_AND : OP_OR))
        return false;
    add_truth(list, value->operands[0], outcome, depth - 1);
    add_truth(list, value->operands[1], outcome, depth - 1);
    return true;
}

static void add_comparison(listing *list, const ir_node *test, bool outcome, unsigned depth)
{
    ir_node *left = test->operands[0], *right = test->operands[1];
    const relation order = op_order(test->op.code, outcome);
    if (!linear_takes(left->op.type) || !order || order == REL_ORDERED)
        return;
    if (ir_is_number(right) && !irange_low(right->known) &&
        (left->op.type->kind == TYPE_POINTER ||
         ((order == REL_EQ || order == REL_NE) && add_truth(list, left, order == REL_NE, depth))))
        return;
    add_fact(list, left, order, right, 0);
    if ((order == REL_LE || order == REL_LT) && ir_is_number(right) &&
        is_folded_range(list->a, left))
        add_fact(list, left, REL_GE, NULL, 0);
}

static void add_edge(listing *list, const ir_edge *edge)
{
    const bool is_case = edge->kind == EDGE_IF_CASE;
    if (!is_case && edge->kind != EDGE_IF_TRUE && edge->kind != EDGE_IF_FALSE)
        return;
    const ir_node *branch = ir_read(edge->from)->branch;
    list->edge = edge;
    if (!is_case) {
        if (!list->a->host->is_instrumentation(branch))
            add_comparison(list, branch, edge->kind == EDGE_IF_TRUE, MAX_NESTING);
    } else if (edge->to != branch->choices->fallback &&
               linear_takes(branch->operands[0]->op.type)) {
        const interval labels = irange_hull_or_type(ir_case_values((ir_edge *)edge));
        add_fact(list, branch->operands[0], REL_GE, NULL, labels.low);
        add_fact(list, branch->operands[0], REL_LE, NULL, labels.high);
    }
}

const comparison_fact *facts_on_edge(analysis *a, const ir_edge *edge)
{
    listing list = {.a = a};
    add_edge(&list, edge);
    return list.first;
}

static const comparison_fact *facts_above(analysis *a, ir_block *block, unsigned reach)
{
    static comparison_fact none;
    if (!block || !reach)
        return NULL;
    const comparison_fact *kept = map_get(&a->comparisons, block->id);
    if (kept)
        return kept == &none ? NULL : kept;
    listing list = {.a = a, .first = facts_above(a, ir_read(block)->dominator, reach - 1)};
    if (block->pred_count == 1)
        add_edge(&list, block->preds);
    map_add(&a->comparisons, ir_arena(a->function), block->id,
            (void *)(list.first ? list.first : &none));
    return list.first;
}

const comparison_fact *facts_in_block(analysis *a, ir_block *block)
{
    return facts_above(a, block, MAX_DOMINATORS);
}

linear slack_of(analysis *a, const witness *w, const comparison_fact *fact)
{
    linear difference = value_of(a, w, fact->left);
    linear_add_constant(&difference, fact->constant, -1);
    if (fact->right) {
        const linear right = value_of(a, w, fact->right);
        linear_add(&difference, &right, -1);
    }
    const bool is_less = fact->order == REL_LT || fact->order == REL_LE;
    const bool is_strict = fact->order == REL_LT || fact->order == REL_GT;
    return form_sum(form_of_number(-is_strict), &difference, is_less ? -1 : 1);
}

truth slack_holds(const linear *slack, relation order)
{
    if (!is_number(slack))
        return TRUTH_UNKNOWN;
    const bool holds = order == REL_EQ   ? slack->constant == 0
                       : order == REL_NE ? slack->constant != 0
                                         : slack->constant >= 0;
    return holds ? TRUTH_TRUE : TRUTH_FALSE;
}

ir_edge *exit_from_loop(const analysis *a, ir_block *block, const ir_block *header)
{
    if (!ir_read(block)->branch || block->succ_count != 2)
        return NULL;
    for (unsigned i = 0; i < 2; i++)
        if (!a->host->is_in_loop(ir_succ(block, i)->to, header))
            return ir_succ(block, i);
    return NULL;
}

ir_edge *edge_taken(analysis *a, const witness *w, ir_block *block)
{
    const ir_node *branch = ir_read(block)->branch;
    if (!branch || !linear_takes(branch->operands[0]->op.type))
        return NULL;
    if (branch->kind == IR_SWITCH) {
        const linear value = value_of(a, w, branch->operands[0]);
        const range_type *type = branch->operands[0]->op.type;
        return is_number(&value) ? ir_case_edge(block, irange_constant(type, value.constant))
                                 : NULL;
    }
    const truth holds = compare_values(a, w, branch->operands[0], op_relation(branch->op.code),
                                       branch->operands[1]);
    if (holds == TRUTH_UNKNOWN || block->succ_count != 2)
        return NULL;
    ir_edge *first = ir_succ(block, 0);
    return (first->kind == EDGE_IF_TRUE) == (holds == TRUTH_TRUE) ? first : ir_succ(block, 1);
}

/* Sets *FIRST to FACT's slack in the first iteration, and returns what each one adds to it. */
static num slope_of(analysis *a, const witness *w, const ir_block *header,
                    const comparison_fact *fact, linear *first)
{
    const linear slack = slack_of(a, w, fact);
    num slope = 0;
    *first = slack;
    for (const term *t = slack.terms; !slack.invalid && t < slack.terms + slack.count; t++) {
        if (t->name->block != header || t->name->kind != IR_PHI)
            continue;
        const counter *counts = counter_of(a, t->name);
        if (!counts->step)
            return 0;
        const linear start = value_of(a, w, counts->first);
        linear_remove(first, t->name);
        linear_add(first, &start, t->factor);
        slope += t->factor * counts->step;
    }
    return slope;
}

linear turning_iteration(analysis *a, const witness *w, ir_block *header,
                         const comparison_fact *fact, bool *is_last)
{
    linear first;
    const num slope = slope_of(a, w, header, fact, &first);
    if (!slope)
        return no_form();
    const num pace = slope < 0 ? -slope : slope;
    linear distance = form_sum(form_of_number(0), &first, slope < 0 ? 1 : -1);
    const bool is_equation = fact->order == REL_EQ || fact->order == REL_NE;
    /* Which remainder a variable distance leaves is not known. */
    if (distance.constant % pace && (is_equation || (distance.count && slope > 0)))
        return no_form();
    *is_last = is_equation ? fact->order == REL_NE : slope < 0;
    linear_add_constant(&distance, is_equation ? -pace * *is_last : *is_last ? 0 : pace - 1, 1);
    return form_divide(&distance, pace) ? distance : no_form();
}
