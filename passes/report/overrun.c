#include "passes/report/overrun.h"

#include "gori/relations/expand.h"
#include "ir/order.h"
#include "passes/checks/requirements.h"

enum { MAX_BLOCKS = 32 };

/* The edge into the body, if that is one straight line through CHECK and back to HEADER. */
static const ir_edge *straight_body(const check_scan *scan, ir_block *header, const ir_check *check)
{
    for (unsigned way = 0; way < header->succ_count; way++) {
        const ir_edge *entry = ir_succ(header, way);
        bool meets_check = false;
        ir_block *block = entry->to;
        for (unsigned i = 0; i < MAX_BLOCKS && block && block != header; i++) {
            meets_check = meets_check || block == check->node->block;
            block = failing_next_block(scan, block);
        }
        if (block == header && meets_check)
            return entry;
    }
    return NULL;
}

/* False unless COUNTER goes from one number to another in steps of 1. */
static bool last_value(ir_node *counter, const ir_edge *body, num *last)
{
    const ir_block *header = counter->block;
    const ir_node *test = header->branch;
    unsigned back = ir_is_back_edge(&header->preds[1]);
    linear step;
    if (test->operands[0] != counter || !ir_is_number(test->operands[1]) ||
        !ir_is_number(counter->operands[!back]) || !expand_step(counter->operands[back], &step) ||
        step.count != 1 || linear_factor(&step, counter) != 1 ||
        (step.constant != 1 && step.constant != -1))
        return false;
    relation stays = op_order(test->op.code, body->kind == EDGE_IF_TRUE);
    *last = irange_low(test->operands[1]->known) - (stays & REL_EQ ? 0 : step.constant);
    return (stays & (step.constant > 0 ? REL_LT : REL_GT)) &&
           (*last - irange_low(counter->operands[!back]->known)) * step.constant >= 0;
}

bool overrun_is_certain(const check_scan *scan, const ir_check *check)
{
    requirement_list all;
    if (!check->is_in_loop || check->node->block->dead || check->kind == CHECK_OVERFLOW_BUILTIN ||
        check->kind == CHECK_POINTER_OVERFLOW || !requirements_of(check, &all))
        return false;
    for (const requirement *wanted = all.items; wanted < all.items + all.count; wanted++) {
        linear goal;
        ranger_open(scan->engine, &wanted->form, ir_before(check->node), &goal);
        if (wanted->kind != REQUIRE_NONNEGATIVE || goal.invalid || goal.count != 1)
            continue;
        ir_node *counter = ir_definition(goal.terms[0].name);
        ir_block *header = counter->block;
        if (counter->kind != IR_PHI || counter->arity != 2 || !header->branch ||
            header->branch->kind != IR_BRANCH)
            continue;
        const ir_edge *body = straight_body(scan, header, check);
        num last = 0;
        if (body && last_value(counter, body, &last) &&
            goal.constant + goal.terms[0].factor * last < 0)
            return true;
    }
    return false;
}
