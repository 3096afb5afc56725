#include "passes/rvrp/unreachable.h"

#include "gori/chain.h"
#include "passes/rvrp/publish.h"

#include <float.h>

/* Statements between a definition and its test. */
enum { MAX_DISTANCE = 64 };

/* The only edge out of BLOCK's branch that the programmer allows; null if both are allowed. */
static ir_edge *promised_exit(ir_block *block)
{
    if (!block->branch || block->branch->kind != IR_BRANCH)
        return NULL;
    for (unsigned i = 0; i < 2; i++) {
        const ir_edge *edge = ir_succ(block, i);
        if (ir_is_unreachable(edge))
            return ir_succ(block, 1 - i);
    }
    return NULL;
}

/* Whether each execution of NAME's definition goes on to the end of BLOCK. */
static bool always_reaches(const ir_node *name, ir_block *block)
{
    for (unsigned distance = 0; distance < MAX_DISTANCE; distance++) {
        for (const ir_node *node = block == name->block ? name->next : block->first; node;
             node = node->next)
            if (node->kind == IR_CALL || node->kind == IR_OPAQUE || ++distance == MAX_DISTANCE)
                return false;
        if (block == name->block)
            return true;
        const ir_edge *entry = block->preds;
        if (block->pred_count != 1 ||
            (entry->from->succ_count > 1 && promised_exit(entry->from) != entry))
            return false;
        block = entry->from;
    }
    return false;
}

/* Whether the test says more than the ranges of its CHAIN can.  The bounds of a type wider than
   double are rounded, and a boolean may stand for comparisons that the chain does not reach. */
static bool outruns_ranges(const name_list *chain)
{
    for (unsigned i = 0; i < chain->count; i++) {
        const ir_node *name = chain->names[i];
        const range_type *type = name->op.type;
        if (type->kind == TYPE_FLOAT
                ? type->format.digits > DBL_MANT_DIG
                : type->precision == 1 && (name->kind == IR_OPAQUE || name->kind == IR_PHI))
            return true;
    }
    return false;
}

/* Publishes what EXIT implies about each name whose definition always reaches it.  True if global
   ranges then say all that the condition does. */
static bool publish_promise(edit_plan *plan, ranger *engine, ir_edge *exit)
{
    const ir_node *branch = exit->from->branch;
    name_list chain;
    chain_of_test(branch, &chain);
    bool keeps_test = outruns_ranges(&chain);
    bool is_complete = !keeps_test && !chain_relates(branch), says_something = false;
    for (unsigned i = 0; i < chain.count; i++) {
        ir_node *name = chain.names[i];
        /* Given the value of a boolean, GCC would remove the test. */
        if (keeps_test && name->op.type->precision == 1)
            continue;
        range values = ranger_at(engine, name, ir_along(exit));
        if (range_is_empty(values) || range_within(ranger_of(engine, name), values))
            continue;
        says_something = true;
        if (!withheld_range(name) && always_reaches(name, exit->from))
            plan_add(plan, (edit){PUBLISH, .node = name, .values = values});
        else
            is_complete = false;
    }
    return is_complete && says_something;
}

bool unreachable_visit(edit_plan *plan, ranger *engine, ir_node *branch)
{
    const pass_context *pass = plan->pass;
    /* Not before inlining, which would drop the global range of a parameter. */
    ir_edge *exit =
        pass->stands_in && pass->stage != STAGE_EARLY ? promised_exit(branch->block) : NULL;
    if (!exit)
        return false;
    bool may_stop_before_test =
        pass->function->has_overflow_checks || pass->function->statements_throw;
    bool is_published = !may_stop_before_test && publish_promise(plan, engine, exit);
    if (!is_published && pass->stage != STAGE_LATE)
        return false;
    range outcome = irange_constant(branch->op.type, exit->kind == EDGE_IF_TRUE);
    plan_add(plan, (edit){FOLD_BRANCH, .node = branch, .values = outcome});
    return true;
}
