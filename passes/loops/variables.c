/* The variables of a scope, and which of them are fixed: invariant, and computable in the guard. */
#include "ir/order.h"
#include "passes/loops/scope.h"

#include <limits.h>

/* Steps of one search, and values in one guard. */
enum { SEARCH_STEPS = 240, MAX_COMPUTED = 96 };

void scope_renew_budget(version_scope *scope)
{
    scope->owner->effort -= SEARCH_STEPS - scope->steps_left;
    scope->steps_left = scope->owner->effort > 0 ? SEARCH_STEPS : 0;
}

const ir_loop *loop_of(const loop_pass *owner, const ir_block *block)
{
    return map_get(&owner->loops, block->id);
}

bool loop_has(const loop_pass *owner, const ir_loop *loop, const ir_block *block)
{
    const ir_loop *inner = loop_of(owner, block);
    while (inner && inner != loop)
        inner = inner->outer;
    return inner;
}

bool block_is_fork(const loop_pass *owner, const ir_loop *loop, ir_block *block)
{
    return !owner->host->exit_count(loop, block) && ir_read(block)->branch &&
           block->branch->kind == IR_BRANCH && !check_at(owner, block->branch) &&
           loop_has(owner, loop, ir_succ(block, 0)->to) &&
           loop_has(owner, loop, ir_succ(block, 1)->to);
}

version_scope scope_of(loop_pass *owner, const ir_loop *loop)
{
    version_scope scope = {owner, owner->memory, loop, .steps_left = SEARCH_STEPS};
    scope_renew_budget(&scope);
    return scope;
}

static variable *new_variable(version_scope *scope, variable_kind kind, interval values)
{
    variable *v = ARENA_NEW(scope->memory, variable, 1);
    v->number = ++scope->variable_count;
    v->kind = kind;
    v->values = values;
    return v;
}

static uint64_t place_in(const version_scope *scope, const ir_block *block, unsigned position)
{
    return map_pair(scope->owner->host->rank(block) + 1, position);
}

variable *iteration_of(version_scope *scope, const ir_loop *loop)
{
    variable *v = map_get(&scope->iterations, loop->header->id);
    if (!v) {
        v = new_variable(scope, VARIABLE_ITERATION, (interval){0, word_type(scope, false)->max});
        v->loop = loop;
        v->anchor_rank = v->place = place_in(scope, loop->header, 0);
        map_add(&scope->iterations, scope->memory, loop->header->id, v);
    }
    return v;
}

/* Whether the guard can execute NODE speculatively.  A variable divisor gets a test of its own. */
static bool can_repeat(const ir_node *node)
{
    opcode code = node->op.code;
    if (node_divides(node))
        return !ir_is_number(node->operands[1]) || irange_low(node->operands[1]->known) > 0;
    if (code == OP_SHL || code == OP_SHR)
        return num_popcount(node->op.type->precision) == 1;
    return opcode_is_arithmetic(code) || op_relation(code) || code == OP_ABS ||
           code == OP_CONVERT || code == OP_NOT || code == OP_AND || code == OP_OR ||
           code == OP_XOR || code == OP_MIN || code == OP_MAX || code == OP_POINTER_PLUS ||
           code == OP_POINTER_DIFF;
}

bool name_inputs(const version_scope *scope, const ir_node *node, ir_inputs *inputs)
{
    if (node->kind == IR_LOAD)
        return scope->owner->host->inputs(node, inputs);
    if (node->kind != IR_OPERATION || !linear_takes_operation(node) ||
        (node->flags & IR_FIXED_FORM))
        return false;
    *inputs = (ir_inputs){node->arity, {0}};
    for (unsigned i = 0; i < node->arity; i++)
        inputs->names[i] = node->operands[i];
    return true;
}

static bool computes_alike(version_scope *scope, const ir_node *a, const ir_inputs *inputs,
                           const ir_node *b)
{
    ir_inputs others;
    if (a->kind != b->kind || a->op.type != b->op.type)
        return false;
    if (a->kind == IR_LOAD) {
        int64_t size = 0, other_size = 0;
        /* The guard repeats B's reference, which may be valid only where B is executed.  So an
           equal address is enough only if B has run before A. */
        return scope->owner->host->load_alike(a, b) ||
               (ir_has_run(b, ir_before(a)) &&
                poly_equal(form_of_address(scope, a, &size),
                           form_of_address(scope, b, &other_size)) &&
                size == other_size && size * CHAR_BIT == a->op.type->precision);
    }
    if (a->op.code != b->op.code || !name_inputs(scope, b, &others))
        return false;
    for (unsigned i = 0; i < inputs->count; i++) {
        ir_node *x = inputs->names[i], *y = others.names[i];
        if (ir_is_number(x) && ir_is_number(y) ? irange_low(x->known) != irange_low(y->known)
                                               : variable_of(scope, x) != variable_of(scope, y))
            return false;
    }
    return true;
}

/* NODE's range in the guard.  The tests that dominate NODE have not run there, so it follows from
   the operands alone. */
static interval values_in_guard(version_scope *scope, const ir_node *node)
{
    bool is_shift = node->op.code == OP_SHL || node->op.code == OP_SHR;
    if (node->kind == IR_LOAD || (is_shift && !ir_is_number(node->operands[1])))
        return irange_hull_or_type(node->op.type->varying);
    range operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < node->arity; i++) {
        const variable *v = variable_of(scope, node->operands[i]);
        operands[i] = v ? irange_between(node->operands[i]->op.type, v->values.low, v->values.high)
                        : node->operands[i]->known;
    }
    operation op = {node->op.type, opcode_in_guard(node), OVERFLOW_WRAPS};
    return irange_hull_or_type(op_fold(&op, operands));
}

static bool load_is_invariant(version_scope *scope, ir_node *load, ir_stores *overwriters)
{
    if (map_get(&scope->owner->removed, node_key(load)))
        return true;
    if ((scope->unfixed && map_get(scope->unfixed, load->id)) ||
        !scope->owner->host->overwriters(scope->loop, load, overwriters))
        return false;
    load_trust needed = !overwriters->count        ? TRUST_NONE
                        : overwriters->hit_element ? TRUST_ELEMENTS
                                                   : TRUST_SIZES;
    scope->wants_more_trust |= needed > scope->trust;
    return needed <= scope->trust;
}

/* Decides whether the new variable V is fixed.  Returns V, or an earlier variable of equal
   value. */
static variable *classify(version_scope *scope, variable *v)
{
    ir_node *node = v->name;
    ir_inputs inputs;
    if (scope->nesting >= MAX_NESTING || !name_inputs(scope, node, &inputs))
        return v;
    uint64_t anchor_rank = 0;
    bool is_fixed = true;
    for (unsigned i = 0; i < inputs.count; i++) {
        scope->nesting++;
        const variable *input = variable_of(scope, inputs.names[i]);
        scope->nesting--;
        if (!input && !ir_is_number(inputs.names[i]))
            return v;
        is_fixed &= !input || input->is_fixed;
        anchor_rank = input && input->anchor_rank > anchor_rank ? input->anchor_rank : anchor_rank;
    }
    if (node->kind == IR_OPERATION)
        v->anchor_rank = anchor_rank;
    ir_stores overwriters = {0};
    if (!is_fixed || scope->computed.count >= MAX_COMPUTED ||
        !(node->kind == IR_LOAD ? load_is_invariant(scope, node, &overwriters) : can_repeat(node)))
        return v;
    if (node->kind == IR_LOAD)
        VECTOR_PUSH(scope->memory, scope->loads, node);
    for (unsigned i = 0; i < scope->computed.count; i++) {
        variable *other = scope->computed.items[i];
        if (other->name && other->overwriters.count == overwriters.count &&
            !memcmp(other->overwriters.stores, overwriters.stores, sizeof overwriters.stores) &&
            computes_alike(scope, node, &inputs, other->name))
            return other;
    }
    v->is_fixed = true;
    v->anchor_rank = 0;
    v->values = values_in_guard(scope, node);
    v->overwriters = overwriters;
    scope->has_overwriters |= overwriters.count;
    VECTOR_PUSH(scope->memory, scope->computed, v);
    return v;
}

variable *variable_of(version_scope *scope, ir_node *value)
{
    variable *v = map_get(&scope->variables, node_key(value));
    bool is_address = value->kind == IR_CONSTANT && value->value;
    if (v || ir_is_number(value) || !linear_takes(value->op.type) ||
        !(is_address || ir_is_stable_name(value)))
        return v;
    v = new_variable(scope, VARIABLE_NAME, irange_hull_or_type(value->op.type->varying));
    v->name = is_address ? value : ir_definition(value);
    if (is_address || !loop_has(scope->owner, scope->loop, value->block)) {
        v->is_fixed = true;
        if (!is_address && variable_is_set_at(v, ir_along(scope->loop->entry)))
            v->values = irange_hull_or_type(
                ranger_at(scope->owner->engine, value, ir_along(scope->loop->entry)));
    } else {
        v->anchor_rank = v->place = place_in(scope, value->block, value->position + 1);
        v = classify(scope, v);
    }
    map_add(&scope->variables, scope->memory, node_key(value), v);
    return v;
}

interval variable_values(void *unused, variable *v)
{
    (void)unused;
    return v->values;
}

static interval derived_values(arena *memory, opcode code, interval a, interval b)
{
    switch (code) {
    case OP_MIN:
        return (interval){num_min(a.low, b.low), num_min(a.high, b.high)};
    case OP_SHR:
        return (interval){num_shr(memory, a.low, (unsigned)b.low),
                          num_shr(memory, a.high, (unsigned)b.low)};
    case OP_DIV:
        if (!num_eq(b.low, b.high) || num_lt(b.low, 1))
            return (interval){num_min(a.low, 0), num_max(a.high, 0)};
        return (interval){num_div(memory, a.low, b.low, ROUND_TO_ZERO),
                          num_div(memory, a.high, b.low, ROUND_TO_ZERO)};
    case OP_MOD:
        return (interval){num_lt(a.low, 0) ? 1 - b.low : 0, b.low - 1};
    default:
        return (interval){0, num_ones(memory, (unsigned)b.low)};
    }
}

void variable_narrow(version_scope *scope, variable *v)
{
    interval now =
        derived_values(scope->memory, v->code, poly_bounds(v->left, variable_values, NULL),
                       poly_bounds(v->right, variable_values, NULL));
    v->values = (interval){num_max(v->values.low, now.low), num_min(v->values.high, now.high)};
}

const poly *form_derived(version_scope *scope, opcode code, const poly *left, const poly *right)
{
    if (!form_is_fixed(left) || !form_is_fixed(right))
        return NULL;
    const poly *excess = code == OP_MIN ? poly_add(left, right, -1) : NULL;
    if (excess) {
        interval bounds = poly_bounds(excess, variable_values, NULL);
        if (num_le(0, bounds.low) || num_le(bounds.high, 0))
            return num_le(0, bounds.low) ? right : left;
    }
    interval operand = poly_bounds(left, variable_values, NULL);
    interval values =
        derived_values(scope->memory, code, operand, poly_bounds(right, variable_values, NULL));
    if (code == OP_CONVERT && num_le(0, operand.low) && num_le(operand.high, values.high))
        return left;
    if (code == OP_CONVERT && poly_is_number(left))
        return number(scope, left->constant & values.high);
    if (code == OP_MOD && poly_is_number(left))
        return number(scope, left->constant % right->constant);
    if (num_eq(values.low, values.high))
        return number(scope, values.low);
    for (unsigned i = 0; i < scope->computed.count; i++) {
        variable *v = scope->computed.items[i];
        if (!v->name && v->code == code && poly_equal(v->left, left) && poly_equal(v->right, right))
            return poly_variable(scope->memory, v);
    }
    if (scope->computed.count >= MAX_COMPUTED)
        return NULL;
    variable *v = new_variable(scope, VARIABLE_DERIVED, values);
    v->is_fixed = true;
    v->code = code;
    v->left = left;
    v->right = right;
    VECTOR_PUSH(scope->memory, scope->computed, v);
    return poly_variable(scope->memory, v);
}
