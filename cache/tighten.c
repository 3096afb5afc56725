/* The tightest bounds that proofs and case analysis can show, found by bisection. */
#include "cache/engine.h"
#include "gori/chain.h"

/* Whether VALUE times SIDE is at most LIMIT times SIDE. */
static bool stays_within(ranger *self, ir_node *value, ir_point point, int side, num limit)
{
    const range_type *type = value->op.type;
    /* Half of a bisection's proofs fail, which is no sign of a hopeless function. */
    self->guards.debt = 0;
    linear form;
    linear_set(&form, side * limit);
    linear_add_term(&form, value, -side);
    range beyond = side > 0 ? irange_between(type, limit + 1, type->max)
                            : irange_between(type, type->min, limit - 1);
    return ranger_shows(self, &form, point) || ranger_excludes(self, value, beyond, point);
}

/* Bisects between OUTER, which is a proved bound, and INNER, the tightest that is possible. */
static num best_bound(ranger *self, ir_node *value, ir_point point, int side, num inner, num outer)
{
    if (inner == outer || !stays_within(self, value, point, side, outer - side))
        return outer;
    for (outer -= side; inner != outer;) {
        num middle = inner + (outer - inner) / 2;
        if (stays_within(self, value, point, side, middle))
            outer = middle;
        else
            inner = middle + side;
    }
    return outer;
}

/* Whether QUOTIENT is a constant divided by at least DIVISOR, and FACTOR is at most QUOTIENT at
   POINT. */
static bool limits_factor(ranger *self, ir_node *quotient, ir_node *factor, ir_node *divisor,
                          ir_point point)
{
    if (!chain_continues(quotient) || quotient->op.code != OP_DIV ||
        !linear_takes_operation(quotient) || !ir_is_number(quotient->operands[0]) ||
        irange_low(quotient->operands[0]->known) < 0 ||
        irange_low(ranger_at(self, divisor, point)) < 0)
        return false;
    linear form;
    linear_set(&form, 0);
    linear_add_term(&form, quotient->operands[1], 1);
    linear_add_term(&form, divisor, -1);
    if (form.count && !ranger_shows(self, &form, point))
        return false;
    linear_set(&form, 0);
    linear_add_term(&form, quotient, 1);
    linear_add_term(&form, factor, -1);
    return irange_low(ranger_at(self, factor, point)) >= 0 && ranger_shows(self, &form, point);
}

/* Bounds `count * size` by a dominating `count <= limit / size`, the usual test that avoids
   overflow. */
static range product_within(ranger *self, ir_node *value, ir_point point, range values)
{
    enum { TEST_REACH = 16 };
    if (chain_continues(value) && value->op.code == OP_CONVERT &&
        value->operands[0]->op.type->kind == TYPE_INTEGER && linear_takes_operation(value) &&
        chain_continues(value->operands[0]) && value->operands[0]->op.code == OP_MUL) {
        range inner = ranger_at(self, value->operands[0], point);
        inner = product_within(self, value->operands[0], point, inner);
        return range_intersect(values, irange_cast(inner, values->type));
    }
    if (!chain_continues(value) || value->op.code != OP_MUL || !linear_takes_operation(value))
        return values;
    ir_block *block = ir_read(ir_point_source(point))->dominator;
    for (unsigned i = 0; block && i < TEST_REACH; i++, block = block->dominator) {
        name_list tested = {0};
        if (ir_read(block)->branch)
            chain_of_test(block->branch, &tested);
        for (ir_node **name = tested.names; name < tested.names + tested.count; name++)
            for (unsigned side = 0; side < 2; side++)
                if (limits_factor(self, *name, value->operands[side], value->operands[!side],
                                  point) &&
                    irange_low((*name)->operands[0]->known) <= values->type->max)
                    values = irange_clamp(values, 0, irange_low((*name)->operands[0]->known));
    }
    return values;
}

range ranger_tightest(ranger *self, ir_node *value, ir_point point)
{
    range values = ranger_at(self, value, point);
    if (range_is_empty(values) || values->type->kind != TYPE_INTEGER ||
        !linear_takes(values->type) || !ir_is_stable_name(value))
        return values;
    values = product_within(self, value, point, values);
    if (range_is_empty(values))
        return values;
    num high = best_bound(self, value, point, 1, irange_low(values), irange_high(values));
    return irange_clamp(values, best_bound(self, value, point, -1, high, irange_low(values)), high);
}
