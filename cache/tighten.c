/* The tightest bounds that proofs and case analysis can show, found by bisection. */
#include "cache/engine.h"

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

/* OUTER is a bound, and no bound lies beyond INNER. */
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

range ranger_tightest(ranger *self, ir_node *value, ir_point point)
{
    range values = ranger_at(self, value, point);
    if (range_is_empty(values) || values->type->kind != TYPE_INTEGER ||
        !linear_takes(values->type) || !ir_is_stable_name(value))
        return values;
    num high = best_bound(self, value, point, 1, irange_low(values), irange_high(values));
    return irange_clamp(values, best_bound(self, value, point, -1, high, irange_low(values)), high);
}
