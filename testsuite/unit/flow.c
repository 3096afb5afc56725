#include "testsuite/unit/flow.h"

flow flow_begin(host_function *function)
{
    host_begin(function);
    return (flow){.edge = host_leave(function->blocks.items[0], EDGE_ALWAYS)};
}

host_block *flow_block(flow *at)
{
    if (!at->block) {
        at->block = host_enter(at->edge);
        at->edge = NULL;
    }
    return at->block;
}

flow flow_fork(flow *at, ir_edge_kind kind)
{
    flow fork = *at;
    fork.edge = host_leave(flow_block(at), kind);
    fork.block = NULL;
    return fork;
}

void flow_assume(flow *at, comparison test)
{
    host_test(flow_block(at), IR_ASSUME, test.a, test.code, test.b);
}

flow flow_branch(flow *at, comparison test)
{
    host_test(flow_block(at), IR_BRANCH, test.a, test.code, test.b);
    flow taken = flow_fork(at, EDGE_IF_TRUE), other = flow_fork(at, EDGE_IF_FALSE);
    *at = taken;
    return other;
}

flow flow_switch(flow *at, host_value *index)
{
    host_add_operand(host_append(flow_block(at), IR_SWITCH, NULL), index);
    return flow_fork(at, EDGE_IF_CASE);
}

void flow_add_case(const flow *arm, num low, num high)
{
    host_block *block = arm->edge->from;
    VECTOR_PUSH(host_arena(block->function), block->cases, (host_case){0});
    host_case *slot = &block->cases.items[block->cases.count - 1];
    for (; slot > block->cases.items && num_lt(low, slot[-1].low); slot--)
        slot[0] = slot[-1];
    *slot = (host_case){low, high, arm->edge};
}

void flow_return(flow *at)
{
    if (flow_is_live(at))
        host_append(flow_block(at), IR_RETURN, NULL);
    *at = (flow){0};
}

static bool has_edge_to(const host_block *from, const label *target)
{
    for (unsigned i = 0; target->block && i < from->succs.count; i++)
        if (from->succs.items[i]->to == target->block)
            return true;
    for (unsigned i = 0; !target->block && i < target->arrivals.count; i++)
        if (target->arrivals.items[i].edge->from == from)
            return true;
    return false;
}

static void feed_phis(const label *target, const flow *arrival)
{
    for (unsigned i = 0; i < MAX_VARIABLES; i++)
        if (target->phis[i])
            host_add_operand(target->phis[i], arrival->variables[i]);
}

void flow_jump(flow *at, label *target)
{
    if (!flow_is_live(at))
        return;
    if (at->block || has_edge_to(at->edge->from, target))
        *at = flow_fork(at, EDGE_ALWAYS);
    if (target->block) {
        host_connect(at->edge, target->block);
        feed_phis(target, at);
    } else {
        VECTOR_PUSH(host_arena(at->edge->from->function), target->arrivals, *at);
    }
    *at = (flow){0};
}

flow flow_place(label *target, unsigned changing)
{
    const flow *arrivals = target->arrivals.items;
    unsigned count = target->arrivals.count;
    if (!count)
        return (flow){0};
    flow after = arrivals[0];
    target->block = flow_block(&after);
    for (unsigned k = 1; k < count; k++)
        host_connect(arrivals[k].edge, target->block);
    for (unsigned i = 0; i < MAX_VARIABLES; i++) {
        bool differs = changing >> i & 1, is_set = true;
        for (unsigned k = 0; k < count; k++) {
            differs |= arrivals[k].variables[i] != after.variables[i];
            is_set &= arrivals[k].variables[i] != NULL;
        }
        if (is_set && differs)
            target->phis[i] = host_append(target->block, IR_PHI, after.variables[i]->op.type);
        if (differs)
            after.variables[i] = target->phis[i];
    }
    for (unsigned k = 0; k < count; k++)
        feed_phis(target, &arrivals[k]);
    return after;
}

flow flow_place_within(label *target, unsigned changing, const flow *outer)
{
    for (unsigned k = 0; k < target->arrivals.count; k++)
        for (unsigned i = 0; i < MAX_VARIABLES; i++)
            if (!(changing >> i & 1))
                target->arrivals.items[k].variables[i] = outer->variables[i];
    flow after = flow_place(target, changing);
    if (after.block)
        after.block->dominator = outer->block;
    return after;
}

void flow_merge(flow *at, flow *other)
{
    if (!flow_is_live(at)) {
        *at = *other;
    } else if (flow_is_live(other)) {
        label join = {0};
        flow_jump(at, &join);
        flow_jump(other, &join);
        *at = flow_place(&join, 0);
    }
}
