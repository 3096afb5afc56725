#include "gori/relations/linear.h"

#include "ir/order.h"

static bool is_within(num value, unsigned bits)
{
    __extension__ typedef unsigned __int128 magnitude;
    const magnitude most = ((magnitude)1 << bits) - 1;
    return (magnitude)value + most <= 2 * most;
}

enum { FACTOR_BITS = 33, CONSTANT_BITS = 88 };

bool linear_coefficients(opcode code, const ir_node *node, coefficients *found)
{
    static const coefficients table[OPCODE_COUNT] = {
        [OP_CONVERT] = {0, 1, {1}},
        [OP_NEGATE] = {0, 1, {-1}},
        [OP_NOT] = {-1, 1, {-1}},
        [OP_ADD] = {0, 2, {1, 1}},
        [OP_POINTER_PLUS] = {0, 2, {1, 1}},
        [OP_SUB] = {0, 2, {1, -1}},
        [OP_POINTER_DIFF] = {0, 2, {1, -1}},
    };
    *found = table[code];
    if (code == OP_SHL && ir_is_number(node->operands[1])) {
        num places = irange_low(node->operands[1]->known);
        if (places >= 0 && places < node->op.type->precision)
            *found = (coefficients){0, 1, {(num)1 << places}};
    }
    return found->count;
}

void linear_add_constant(linear *sum, num constant, num factor)
{
    if (sum->invalid || !is_within(constant, CONSTANT_BITS) || !is_within(factor, FACTOR_BITS)) {
        sum->invalid = true;
        return;
    }
    sum->constant += constant * factor;
    sum->invalid = !is_within(sum->constant, CONSTANT_BITS);
}

static void remove_at(linear *form, unsigned at)
{
    for (form->count--; at < form->count; at++)
        form->terms[at] = form->terms[at + 1];
}

void linear_add_term(linear *sum, ir_node *value, num factor)
{
    if (!factor)
        return;
    if (ir_is_number(value)) {
        linear_add_constant(sum, irange_low(value->known), factor);
        return;
    }
    unsigned at = 0;
    while (at < sum->count && sum->terms[at].name->id < value->id)
        at++;
    bool is_there = at < sum->count && sum->terms[at].name == value;
    if (is_there)
        factor += sum->terms[at].factor;
    if (!ir_is_stable_name(value) || !linear_takes(value->op.type) ||
        !is_within(factor, FACTOR_BITS) || (!is_there && sum->count == MAX_TERMS)) {
        sum->invalid = true;
        return;
    }
    if (!is_there)
        for (unsigned i = sum->count++; i > at; i--)
            sum->terms[i] = sum->terms[i - 1];
    sum->terms[at] = (term){.name = value, .factor = (int64_t)factor};
    if (!factor)
        remove_at(sum, at);
}

void linear_combine(linear *sum, const linear *a, int64_t a_times, const linear *b, int64_t b_times)
{
    const term *left = a->terms, *left_end = left + a->count;
    const term *right = b->terms, *right_end = right + b->count;
    unsigned count = 0;
    linear_set(sum, a->constant * a_times + b->constant * b_times);
    sum->invalid = a->invalid || b->invalid || !is_within(sum->constant, CONSTANT_BITS);
    while (left < left_end || right < right_end) {
        bool from_left =
            left < left_end && (right == right_end || left->name->id <= right->name->id);
        ir_node *name = from_left ? left->name : right->name;
        num factor = from_left ? (num)left++->factor * a_times : 0;
        if (right < right_end && right->name == name)
            factor += (num)right++->factor * b_times;
        if (factor && (count == MAX_TERMS || !is_within(factor, FACTOR_BITS)))
            sum->invalid = true;
        else if (factor)
            sum->terms[count++] = (term){name, (int64_t)factor};
    }
    sum->count = count;
}

void linear_add(linear *sum, const linear *other, num factor)
{
    if (sum->invalid || other->invalid || !is_within(sum->constant, CONSTANT_BITS) ||
        !is_within(other->constant, CONSTANT_BITS) || !is_within(factor, FACTOR_BITS)) {
        sum->invalid = true;
        return;
    }
    const linear first = *sum;
    linear_combine(sum, &first, 1, other, (int64_t)factor);
}

int64_t linear_factor(const linear *form, const ir_node *name)
{
    for (unsigned i = 0; i < form->count; i++)
        if (form->terms[i].name == name)
            return form->terms[i].factor;
    return 0;
}

int64_t linear_remove(linear *form, const ir_node *name)
{
    for (unsigned i = 0; i < form->count; i++) {
        int64_t factor = form->terms[i].factor;
        if (form->terms[i].name == name) {
            remove_at(form, i);
            return factor;
        }
    }
    return 0;
}

void linear_reduce(linear *form)
{
    int64_t divisor = 0;
    for (unsigned i = 0; i < form->count; i++) {
        int64_t factor = form->terms[i].factor;
        if (factor == 1 || factor == -1)
            return;
        divisor = (int64_t)num_gcd(type_arena(form->terms[i].name->op.type), divisor, factor);
    }
    if (divisor <= 1)
        return;
    for (unsigned i = 0; i < form->count; i++)
        form->terms[i].factor /= divisor;
    arena *memory = type_arena(form->terms[0].name->op.type);
    form->constant = num_div(memory, form->constant, divisor, ROUND_DOWN);
}

bool linear_is_parallel(const linear *a, const linear *b, int sign)
{
    if (a->count != b->count || a->invalid || b->invalid)
        return false;
    for (unsigned i = 0; i < a->count; i++)
        if (a->terms[i].name != b->terms[i].name || a->terms[i].factor != sign * b->terms[i].factor)
            return false;
    return true;
}

static bool is_defined_later(ir_node *name, ir_node *other)
{
    if (name->block != other->block)
        return ir_dominates(other->block, name->block);
    return ir_definition(name)->position > ir_definition(other)->position;
}

const term *linear_latest_term(const linear *form)
{
    const term *latest = &form->terms[0];
    for (const term *t = latest + 1; t < form->terms + form->count; t++)
        if (is_defined_later(t->name, latest->name))
            latest = t;
    ir_definition(latest->name);
    return latest;
}

bool linear_bounds(range_query *query, const linear *form, ir_point point, interval *bounds)
{
    *bounds = (interval){form->constant, form->constant};
    for (unsigned i = 0; i < form->count; i++) {
        range values = query_at(query, form->terms[i].name, point);
        if (range_is_empty(values))
            return false;
        int64_t factor = form->terms[i].factor;
        bounds->low += factor * (factor > 0 ? irange_low(values) : irange_high(values));
        bounds->high += factor * (factor > 0 ? irange_high(values) : irange_low(values));
    }
    return true;
}
