/* Guarded regions: finds intervals for a few values under which many checks pass, and which real
   data is likely to lie in.

   There are two searches.  One gives all inputs the same number of bits, as many as it can, which
   suits a transform.  The other takes one value at a time, such as a shift count or an index, and
   finds the widest interval round 0 or 1.  A value stays supposed only if it saves more than its
   test costs. */
#include "ir/order.h"
#include "passes/values/supposition.h"

enum {
    MAX_BLOCKS = 32,
    /* In the host's estimate of instructions. */
    MAX_SIZE = 360,
    LEAST_CHECKS = 3,
    /* Real data is taken to need more bits than this, unless a check would fail on it. */
    LEAST_BITS = 11,
    /* A value's first interval, from which it is widened. */
    SEED_WIDTH = 7,
    /* In instructions: a compare and a branch, and a value's share of the test. */
    TEST_COST = 1,
    VALUE_COST = 2,
    /* A guard must save this many instructions, and 1/LEAST_SHARE of the size of its copy. */
    LEAST_GAIN = 3,
    LEAST_SHARE = 10,
};

/* Values that are tested together.  Several share a test only if each has WIDTH values, a power of
   two: the test then ORs their distances from their lower bounds. */
typedef struct value_test {
    const region_check *at;
    num width;
    uint64_t values;
} value_test;

typedef struct region_search {
    supposition what_if;
    VECTOR(ir_block *) blocks;
    /* Set by gain_of_supposition. */
    value_test tests[MAX_SUPPOSED];
    unsigned test_count;
    bool *is_covered;
    double saved;
} region_search;

static bool can_be_guarded(const ir_check *check)
{
    if (check->form == FORM_ARITHMETIC)
        return is_overflow_check(check);
    return check->form == FORM_BRANCH ? check->node->kind == IR_BRANCH
                                      : check->form == FORM_LIMIT && check->kind == CHECK_BOUNDS;
}

static bool has_block(const region_search *s, const ir_block *block)
{
    for (unsigned i = s->blocks.count; i-- > 0;)
        if (s->blocks.items[i] == block)
            return true;
    return false;
}

static bool may_join(const region_search *s, ir_block *block)
{
    const value_pass *owner = s->what_if.owner;
    const ir_copier *copier = owner->host->loops->copier;
    for (const ir_edge *edge = block->preds; edge < block->preds + block->pred_count; edge++)
        if (block != s->what_if.root &&
            (edge->kind == EDGE_IRREGULAR || !has_block(s, edge->from) || copier->loop_left(edge)))
            return false;
    for (unsigned i = 0; i < block->succ_count; i++)
        if (ir_succ(block, i)->kind == EDGE_IRREGULAR)
            return false;
    const bool goes_on =
        block->succ_count || (ir_read(block)->last && block->last->kind == IR_RETURN);
    return goes_on && copier->traits(block).may_copy && !map_get(&owner->taken, block->id);
}

/* Lists the blocks that follow ROOT without a cycle, and returns how many checks they have. */
static unsigned gather_blocks(region_search *s, ir_block *root, const check_refs *checks)
{
    value_pass *owner = s->what_if.owner;
    unsigned size = 0, count = 0;
    for (unsigned i = root->order; i <= root->last_dominated && s->blocks.count < MAX_BLOCKS; i++) {
        ir_block *block = root->function->ordered[i];
        owner->loops.effort--;
        if (!may_join(s, block)) {
            i = block->last_dominated;
            continue;
        }
        size += block_size(&owner->loops, block);
        if (size > MAX_SIZE || size > owner->loops.growth)
            break;
        VECTOR_PUSH(owner->loops.memory, s->blocks, block);
        count += checks[i].count;
    }
    return count;
}

static void gather_checks(region_search *s, const check_refs *checks)
{
    const ir_copier *copier = s->what_if.owner->host->loops->copier;
    double entries = copier->frequency(s->what_if.root);
    for (unsigned i = 0; i < s->blocks.count; i++) {
        const ir_block *block = s->blocks.items[i];
        const check_refs *own = &checks[block->order];
        double frequency = entries > 0 ? copier->frequency(block) / entries : 1;
        for (unsigned k = 0; k < own->count; k++)
            if (can_be_guarded(own->items[k]) &&
                !supposition_add(&s->what_if, own->items[k], frequency < 1 ? frequency : 1))
                return;
    }
}

static bool precedes(const region_check *a, const region_check *b)
{
    return a == b || ir_has_run(a->check->node, ir_before(b->check->node));
}

static bool is_defined_at(const region_value *value, const region_check *at)
{
    return value->name->kind == IR_PARAMETER || ir_has_run(value->name, ir_before(at->check->node));
}

/* Has VALUE tested before USER, by an earlier test if there is one that it can share. */
static double place_test(region_search *s, const region_value *value, const region_check *user)
{
    num width = irange_high(value->supposed) - irange_low(value->supposed) + 1;
    for (value_test *test = s->tests; test < s->tests + s->test_count; test++) {
        if (test->width == width && num_popcount(width) == 1 && precedes(test->at, user) &&
            is_defined_at(value, test->at)) {
            test->values |= value->bit;
            return VALUE_COST * test->at->frequency;
        }
    }
    s->tests[s->test_count++] = (value_test){user, width, value->bit};
    return (TEST_COST + VALUE_COST) * user->frequency;
}

static bool tests_precede(const region_search *s, const region_check *check)
{
    /* The copy starts at the first test. */
    if (!s->test_count)
        return check->check->node->block == s->what_if.root;
    for (const value_test *test = s->tests; test < s->tests + s->test_count; test++)
        if ((test->values & check->rests_on) && !precedes(test->at, check))
            return false;
    return true;
}

/* Places the tests for the supposed values, and returns the instructions that they save. */
static double gain_of_supposition(region_search *s)
{
    supposition *what_if = &s->what_if;
    supposition_evaluate(what_if);
    uint64_t tested = 0;
    double cost = 0;
    s->test_count = 0;
    s->saved = 0;
    for (unsigned i = 0; i < what_if->checks.count; i++) {
        const region_check *check = &what_if->checks.items[i];
        s->is_covered[i] = check->passes == TRUTH_TRUE && tests_precede(s, check);
        if (!s->is_covered[i])
            continue;
        s->saved += check_cost(check->check) * check->frequency;
        for (unsigned k = 0; (check->rests_on & ~tested) && k < what_if->values.count; k++) {
            const region_value *value = what_if->values.items[k];
            if (value->bit & check->rests_on & ~tested) {
                cost += place_test(s, value, check);
                tested |= value->bit;
            }
        }
    }
    return s->saved - cost;
}

static unsigned supposed_count(const region_search *s)
{
    unsigned count = 0;
    for (unsigned i = 0; i < s->what_if.values.count; i++)
        count += s->what_if.values.items[i]->supposed != NULL;
    return count;
}

/* An interval that says nothing new needs no test. */
static void suppose(region_value *value, num low, num high)
{
    const range_type *type = value->name->op.type;
    range wanted = irange_between(type, num_max(low, type->min), num_min(high, type->max));
    value->supposed = range_within(value->proved, wanted) ? NULL : wanted;
}

static void suppose_bits(region_search *s, unsigned bits)
{
    unsigned count = 0;
    for (unsigned i = 0; i < s->what_if.values.count; i++) {
        region_value *value = s->what_if.values.items[i];
        num most = (num)1 << bits;
        value->supposed = NULL;
        if (!value->is_computed && value->check_count > 1 && count < MAX_SUPPOSED)
            suppose(value, -most, most - 1);
        count += value->supposed != NULL;
    }
}

/* The cost of the overflow checks that pass with inputs of so many BITS. */
static double saved_with_bits(region_search *s, unsigned bits)
{
    suppose_bits(s, bits);
    gain_of_supposition(s);
    double saved = 0;
    for (unsigned i = 0; i < s->what_if.checks.count; i++) {
        const region_check *each = &s->what_if.checks.items[i];
        if (s->is_covered[i] && each->check->form == FORM_ARITHMETIC)
            saved += check_cost(each->check) * each->frequency;
    }
    return saved;
}

static void search_bits(region_search *s)
{
    double wanted = saved_with_bits(s, LEAST_BITS);
    if (wanted < LEAST_GAIN + TEST_COST + VALUE_COST) {
        suppose_bits(s, LINEAR_PRECISION);
        return;
    }
    unsigned low = LEAST_BITS, high = LINEAR_PRECISION - 1;
    while (low + 1 < high) {
        unsigned middle = (low + high) / 2;
        *(saved_with_bits(s, middle) >= wanted ? &low : &high) = middle;
    }
    suppose_bits(s, low);
}

/* Drops the suppositions that cost more than they save, and returns the gain of the rest. */
static double prune(region_search *s)
{
    double gain = gain_of_supposition(s);
    for (bool has_dropped = true; has_dropped && s->what_if.owner->loops.effort > 0;) {
        has_dropped = false;
        for (unsigned i = s->what_if.values.count; i-- > 0;) {
            region_value *value = s->what_if.values.items[i];
            range supposed = value->supposed;
            if (!supposed)
                continue;
            value->supposed = NULL;
            double without = gain_of_supposition(s);
            has_dropped |= without >= gain;
            value->supposed = without >= gain ? NULL : supposed;
            gain = without >= gain ? without : gain;
        }
    }
    return gain;
}

/* Moves the end *MOVING of BOUNDS as far towards LIMIT as it can go and still save as much. */
static void widen(region_search *s, region_value *value, interval *bounds, num *moving, num limit)
{
    suppose(value, bounds->low, bounds->high);
    gain_of_supposition(s);
    const double wanted = s->saved;
    num good = *moving, bad = limit + (limit > good ? 1 : -1);
    while (good != limit && (bad - good > 1 || good - bad > 1)) {
        /* Far from the seed, the exact bound is not worth the search. */
        num distance = bad > good ? bad - good : good - bad, reach = good < 0 ? -good : good;
        if (reach >> LEAST_BITS && distance <= reach)
            break;
        num step = distance / 2 > 16 * (reach + 2) ? 15 * (reach + 2) : distance / 2;
        *moving = good + (bad > good ? step : -step);
        suppose(value, bounds->low, bounds->high);
        gain_of_supposition(s);
        *(s->saved >= wanted ? &good : &bad) = *moving;
    }
    *moving = good;
}

/* Whether a correct program is likely to keep VALUE from BEYOND, just past one end of its interval:
   because that is far out, or because a check would fail there. */
static bool is_natural_end(region_search *s, region_value *value, num beyond)
{
    interval all = irange_hull_or_type(value->proved);
    if (beyond < all.low || beyond > all.high || (beyond < 0 ? -beyond : beyond) >> LEAST_BITS)
        return true;
    suppose(value, beyond, beyond);
    supposition_evaluate(&s->what_if);
    for (unsigned i = 0; i < s->what_if.checks.count; i++) {
        const region_check *check = &s->what_if.checks.items[i];
        if (check->passes == TRUTH_FALSE && (check->rests_on & value->bit))
            return true;
    }
    return false;
}

/* Returns the new GAIN. */
static double search_value(region_search *s, region_value *value, double gain)
{
    const range before = value->supposed;
    const interval all = irange_hull_or_type(value->proved);
    interval best = {0};
    double best_gain = gain;
    for (num low = 0; low <= 1 && low >= all.low - 1 && low < all.high; low++) {
        suppose(value, low, low + SEED_WIDTH);
        double tried = gain_of_supposition(s);
        if (tried > best_gain) {
            best_gain = tried;
            best = (interval){low, num_min(low + SEED_WIDTH, all.high)};
        }
    }
    if (best_gain > gain) {
        widen(s, value, &best, &best.high, all.high);
        widen(s, value, &best, &best.low, num_min(all.low, best.low));
        if (is_natural_end(s, value, best.high + 1) && is_natural_end(s, value, best.low - 1)) {
            suppose(value, best.low, best.high);
            return gain_of_supposition(s);
        }
    }
    value->supposed = before;
    return gain;
}

static const ir_expr *condition_of(const region_search *s, const value_test *test)
{
    ir_function *function = s->what_if.root->function;
    unsigned precision = function->int_precision;
    for (unsigned i = 0; i < s->what_if.values.count; i++) {
        const region_value *value = s->what_if.values.items[i];
        if ((value->bit & test->values) && value->name->op.type->precision > precision)
            precision = value->name->op.type->precision;
    }
    const range_type *bits = type_integer(&function->pool, precision, false);
    const ir_expr *all = NULL;
    for (unsigned i = 0; i < s->what_if.values.count; i++) {
        const region_value *value = s->what_if.values.items[i];
        if (!(value->bit & test->values))
            continue;
        const ir_expr *distance =
            expr_binary(OP_SUB, bits, expr_value(function, value->name),
                        expr_constant(irange_constant(bits, irange_low(value->supposed))));
        all = all ? expr_binary(OP_OR, bits, all, distance) : distance;
    }
    return expr_binary(OP_LE, type_boolean(&function->pool), all,
                       expr_constant(irange_constant(bits, test->width - 1)));
}

/* The region needs only the blocks that lead to a covered check.  Returns their size. */
static unsigned write_blocks(const region_search *s, const value_plan *plan, guarded_region *region)
{
    const value_pass *owner = s->what_if.owner;
    bool leads_on[MAX_BLOCKS] = {0};
    ir_node *last[MAX_BLOCKS] = {0};
    for (unsigned i = s->blocks.count; i-- > 0;) {
        ir_block *block = s->blocks.items[i];
        for (unsigned k = 0; k < plan->checks.count; k++)
            if (plan->checks.items[k]->node->block == block)
                last[i] = plan->checks.items[k]->node;
        for (unsigned k = 0; (leads_on[i] || last[i]) && k < i; k++)
            for (unsigned way = 0; way < block->pred_count; way++)
                leads_on[k] |= block->preds[way].from == s->blocks.items[k];
    }
    unsigned size = 0;
    for (unsigned i = 0; i < s->blocks.count; i++) {
        ir_block *block = s->blocks.items[i];
        if (!leads_on[i] && !last[i])
            continue;
        bool is_whole = leads_on[i] || last[i] == block->branch;
        VECTOR_PUSH(owner->loops.memory, region->blocks,
                    (region_block){block, is_whole ? NULL : last[i]});
        size += block_size(&owner->loops, block);
    }
    return size;
}

static void dump_tests(FILE *out, const region_search *s)
{
    for (unsigned i = 0; i < s->what_if.values.count; i++) {
        const region_value *value = s->what_if.values.items[i];
        if (!value->supposed)
            continue;
        fputs("      Guard needs ", out);
        s->what_if.root->function->reader->print_value(out, value->name);
        fputs(" in ", out);
        range_print(out, value->supposed);
        fputc('\n', out);
    }
}

bool plan_region(value_pass *self, ir_block *root, const check_refs *checks, value_plan *plan)
{
    loop_pass *loops = &self->loops;
    region_search s = {.what_if = {self, .root = root}};
    if (loops->effort <= 0 || gather_blocks(&s, root, checks) < LEAST_CHECKS)
        return false;
    gather_checks(&s, checks);
    s.is_covered = ARENA_NEW(loops->memory, bool, s.what_if.checks.count);
    search_bits(&s);
    double gain = prune(&s);
    for (unsigned i = 0; i < s.what_if.values.count && loops->effort > 0; i++) {
        region_value *value = s.what_if.values.items[i];
        if (value->check_count > 1 && supposed_count(&s) < MAX_SUPPOSED)
            gain = search_value(&s, value, gain);
    }
    if (prune(&s) < LEAST_GAIN)
        return false;
    gain = gain_of_supposition(&s);

    guarded_region *region = ARENA_NEW(loops->memory, guarded_region, 1);
    for (unsigned i = 0; i < s.what_if.checks.count; i++)
        if (s.is_covered[i])
            VECTOR_PUSH(loops->memory, plan->checks, s.what_if.checks.items[i].check);
    unsigned size = write_blocks(&s, plan, region);
    if (gain * LEAST_SHARE < size)
        return false;
    for (const value_test *test = s.tests; test < s.tests + s.test_count; test++)
        VECTOR_PUSH(loops->memory, region->exits,
                    (side_exit){test->at->check->node, condition_of(&s, test)});
    if (loops->pass->details)
        dump_tests(loops->pass->dump, &s);
    loops->growth -= size;
    plan->region = region;
    return true;
}
