#include "testsuite/unit/one-shot.h"

#include "cache/ranger.h"
#include "ir/build.h"
#include "testsuite/unit/flow.h"

enum { LOW = 3, HIGH = 9 };

/* Tests on other values, with a join after each. */
static void pad(flow *at, const range_type *type, unsigned block_count)
{
    while (flow_block(at)->id < block_count) {
        host_value *other = host_append(flow_block(at), IR_OPAQUE, type);
        flow skip = flow_branch(at, (comparison){other, OP_GT, host_constant(type, 0)});
        flow_merge(at, &skip);
    }
}

static void return_unless(flow *at, host_value *name, opcode code, num limit)
{
    flow other = flow_branch(at, (comparison){name, code, host_constant(name->op.type, limit)});
    flow_return(&other);
}

void one_shot_build(one_shot *shot, unsigned block_count, ir_kind kind)
{
    host_function *function = &shot->function;
    flow at = flow_begin(function);
    const range_type *type = type_integer(&function->pool, 32, true);
    pad(&at, type, block_count / 2);
    host_value *name = kind == IR_PARAMETER ? host_input(function, kind, type)
                                            : host_append(flow_block(&at), kind, type);
    return_unless(&at, name, OP_GE, LOW);
    pad(&at, type, function->blocks.count + 2);
    return_unless(&at, name, OP_LE, HIGH);
    shot->name = name;
    shot->block = flow_block(&at);
    pad(&at, type, block_count);
    flow_return(&at);
    host_finish(function);
}

bool one_shot_ask(one_shot *shot)
{
    ir_function view;
    host_view(&view, &shot->function);
    range values = ranger_at(ranger_new(&view, EFFORT_FULL), host_view_value(&view, shot->name),
                             ir_start(host_view_block(&view, shot->block)));
    bool is_exact = values->count == 1 && irange_low(values) == LOW && irange_high(values) == HIGH;
    ir_close(&view);
    return is_exact;
}
