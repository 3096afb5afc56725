/* Evaluates a region's values forwards from the supposed ones; see supposition.h. */
#include "passes/values/supposition.h"

#include "ir/order.h"

/* Operations between a check and an input. */
enum { MAX_DEPTH = 48 };

static region_use use_of(supposition *self, ir_node *name, const ir_node *user, unsigned depth);

static region_value *value_of(supposition *self, ir_node *name, unsigned depth)
{
    arena *memory = self->owner->loops.memory;
    if (!may_be_tested(self->owner, name) || name->op.type->kind != TYPE_INTEGER ||
        !linear_takes(name->op.type))
        return NULL;
    region_value *value = map_get(&self->by_name, name->id);
    if (value || self->by_name.count == MAX_VALUES)
        return value;
    value = ARENA_NEW(memory, region_value, 1);
    map_add(&self->by_name, memory, name->id, value);
    value->name = ir_definition(name);
    value->proved = ranger_of(self->owner->loops.engine, name);
    value->is_computed =
        name->kind == IR_OPERATION && depth < MAX_DEPTH && ir_dominates(self->root, name->block);
    for (unsigned i = 0; value->is_computed && i < name->arity; i++)
        value->operands[i] = use_of(self, name->operands[i], name, depth + 1);
    VECTOR_PUSH(memory, self->values, value);
    return value;
}

static region_use use_of(supposition *self, ir_node *name, const ir_node *user, unsigned depth)
{
    return (region_use){value_of(self, name, depth),
                        ranger_at(self->owner->loops.engine, name, ir_before(user))};
}

static void count_check(region_value *value, unsigned visit)
{
    if (!value || value->visit == visit)
        return;
    value->visit = visit;
    value->check_count++;
    for (unsigned i = 0; value->is_computed && i < value->name->arity; i++)
        count_check(value->operands[i].value, visit);
}

static void add_addends(supposition *self, region_check *added, const ir_sum *sum)
{
    for (unsigned i = 0; i < sum->count; i++)
        added->uses[added->use_count++] =
            use_of(self, sum->addends[i].value, added->check->node, 0);
}

bool supposition_add(supposition *self, const ir_check *check, double frequency)
{
    region_check added = {check, .frequency = frequency};
    if (check->form == FORM_LIMIT) {
        add_addends(self, &added, &check->value);
        add_addends(self, &added, &check->limit);
    }
    for (unsigned i = 0; check->form != FORM_LIMIT && i < check->node->arity; i++)
        added.uses[added.use_count++] = use_of(self, check->node->operands[i], check->node, 0);
    VECTOR_PUSH(self->owner->loops.memory, self->checks, added);
    for (unsigned i = 0; i < added.use_count; i++)
        count_check(added.uses[i].value, self->checks.count);
    return self->by_name.count < MAX_VALUES;
}

/* Sets RANGES, and returns the suppositions that they rest on. */
static uint64_t read_uses(const region_use *uses, unsigned count, range *ranges)
{
    uint64_t rests_on = 0;
    for (unsigned i = 0; i < count; i++) {
        const region_value *value = uses[i].value;
        ranges[i] = uses[i].proved;
        if (value && value->rests_on) {
            ranges[i] = range_intersect(ranges[i], value->values);
            rests_on |= value->rests_on;
        }
    }
    return rests_on;
}

static interval sum_bounds(arena *memory, const ir_sum *sum, const range *ranges)
{
    interval total = {sum->constant, sum->constant};
    for (unsigned i = 0; i < sum->count; i++) {
        interval each = irange_hull_or_type(ranges[i]);
        num a = num_mul(memory, each.low, sum->addends[i].factor);
        num b = num_mul(memory, each.high, sum->addends[i].factor);
        total.low = num_add(memory, total.low, num_min(a, b));
        total.high = num_add(memory, total.high, num_max(a, b));
    }
    return total;
}

static truth limit_holds(arena *memory, const ir_check *check, const range *ranges)
{
    interval value = sum_bounds(memory, &check->value, ranges);
    interval limit = sum_bounds(memory, &check->limit, ranges + check->value.count);
    if (value.low >= 0 && num_le(value.high, limit.low))
        return TRUTH_TRUE;
    return value.high < 0 || num_lt(limit.high, value.low) ? TRUTH_FALSE : TRUTH_UNKNOWN;
}

static truth check_passes(arena *memory, const ir_check *check, const range *ranges)
{
    if (check->form == FORM_LIMIT)
        return limit_holds(memory, check, ranges);
    if (check->form == FORM_ARITHMETIC)
        return op_may_overflow(&check->node->op, ranges) ? TRUTH_UNKNOWN : TRUTH_TRUE;
    range outcome = fold_over(check->node, ranges);
    if (!irange_is_constant(outcome))
        return TRUTH_UNKNOWN;
    bool fails = (irange_low(outcome) != 0) == (check->failing->kind == EDGE_IF_TRUE);
    return fails ? TRUTH_FALSE : TRUTH_TRUE;
}

/* With an empty range the check would never be reached, which is not what a guard is for. */
static bool has_empty(const range *ranges, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (range_is_empty(ranges[i]))
            return true;
    return false;
}

void supposition_evaluate(supposition *self)
{
    loop_pass *loops = &self->owner->loops;
    range ranges[MAX_CHECK_USES] = {0};
    unsigned supposed = 0;
    for (unsigned i = 0; i < self->values.count; i++) {
        region_value *value = self->values.items[i];
        value->values = value->proved;
        value->rests_on =
            value->is_computed ? read_uses(value->operands, value->name->arity, ranges) : 0;
        if (value->rests_on) {
            value->values = range_intersect(value->values, fold_over(value->name, ranges));
            loops->effort--;
        }
        value->bit = value->supposed ? UINT64_C(1) << supposed++ : 0;
        value->rests_on |= value->bit;
        if (value->supposed)
            value->values = range_intersect(value->values, value->supposed);
    }
    loops->effort -= 1 + self->values.count / 16;
    for (region_check *each = self->checks.items; each < self->checks.items + self->checks.count;
         each++) {
        each->rests_on = read_uses(each->uses, each->use_count, ranges);
        each->passes = each->rests_on && !has_empty(ranges, each->use_count)
                           ? check_passes(loops->memory, each->check, ranges)
                           : TRUTH_UNKNOWN;
    }
}
