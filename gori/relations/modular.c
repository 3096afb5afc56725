#include "gori/relations/modular.h"

#include "gori/relations/expand.h"
#include "gori/sites.h"

static void set_difference(range_query *query, linear *form, ir_node *a, ir_node *b, ir_point point)
{
    linear_set(form, 0);
    expand_modular(query, form, a, 1, point);
    expand_modular(query, form, b, -1, point);
}

static range wrapped_bounds(range_query *query, const linear *form, const range_type *type,
                            ir_point point)
{
    interval bounds;
    if (!linear_bounds(query, form, point, &bounds))
        return type->varying;
    irange_builder builder;
    irange_begin(&builder, type);
    irange_add_wrapped(&builder, bounds.low, bounds.high);
    return irange_finish(&builder);
}

range modular_difference(range_query *query, ir_node *a, ir_node *b, const range_type *type,
                         ir_point point)
{
    linear wanted, tested;
    set_difference(query, &wanted, a, b, point);
    range values = type->varying;
    if (wanted.invalid)
        return values;
    if (wanted.count < 2)
        return wrapped_bounds(query, &wanted, type, point);
    name_list names;
    sites_tested_with(linear_latest_term(&wanted)->name, point, &names);
    for (ir_node **name = names.names; name < names.names + names.count; name++) {
        ir_node *other = *name;
        if (!chain_continues(other) || other->op.type->precision != type->precision ||
            (other->op.code != OP_SUB && other->op.code != OP_POINTER_DIFF) ||
            other->operands[0]->op.type->precision != type->precision ||
            other->operands[1]->op.type->precision != type->precision)
            continue;
        set_difference(query, &tested, other->operands[0], other->operands[1], point);
        int sign = linear_is_parallel(&wanted, &tested, 1) ? 1 : -1;
        if (!linear_is_parallel(&wanted, &tested, sign))
            continue;
        operation shift = {type, sign > 0 ? OP_ADD : OP_SUB, OVERFLOW_WRAPS};
        range operands[] = {
            irange_constant(type, type_wrap(type, wanted.constant - sign * tested.constant)),
            irange_cast(query_at(query, other, point), type)};
        values = range_intersect(values, op_fold(&shift, operands));
    }
    return values;
}
