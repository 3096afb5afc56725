/* Finds what the guard must compute and test so that a check can be removed, or a load hoisted. */
#include "ir/order.h"
#include "passes/loops/scope.h"

/* Limits on the conditions committed at once, on the nesting of `&` and `|` in a check, and on the
   arithmetic followed back from an address or a size. */
enum { MAX_PENDING = 24, FLAG_DEPTH = 3, ORIGIN_DEPTH = 6 };
/* Loads this many bytes apart are taken to be of one object. */
enum { NEIGHBOUR_REACH = 1024 };

bool node_is_removed(const version_scope *scope, const ir_node *node)
{
    return map_get(&scope->guarded, node_key(node)) ||
           map_get(&scope->owner->removed, node_key(node));
}

bool variable_is_computed(const version_scope *scope, const variable *v)
{
    for (unsigned i = 0; i < scope->conditions.count; i++)
        if (scope->conditions.items[i].name == v)
            return true;
    return false;
}

/* A fixed P is the check's own condition, so the guard tests it even if it looks implausible. */
static bool require(version_scope *scope, const poly *p, bool is_nonzero, ir_point point)
{
    if (!form_is_fixed(p))
        return bounds_require(scope, poly_plus(p, -is_nonzero), point);
    interval bounds = form_values(scope, p, point);
    if (num_le(is_nonzero, bounds.low))
        return true;
    VECTOR_PUSH(scope->memory, scope->conditions, condition_of_test(p, is_nonzero));
    return p->count && (is_nonzero || num_le(0, bounds.high));
}

static bool require_outcome(version_scope *scope, ir_node *test, bool outcome, ir_point point,
                            unsigned depth);

static bool require_one(version_scope *scope, const requirement *wanted, ir_point point,
                        unsigned depth)
{
    ir_node *test = wanted->test, *const *operands = test->operands;
    if (wanted->kind == REQUIRE_NONNEGATIVE || wanted->kind == REQUIRE_NONZERO)
        return require(scope, form_of_linear(scope, &wanted->form), wanted->kind == REQUIRE_NONZERO,
                       point);
    if (wanted->kind == REQUIRE_OUTCOME) {
        const poly *flag = test->id ? form_of(scope, test) : NULL;
        if (form_is_fixed(flag) && !test->op.type->is_signed)
            return require(scope, wanted->outcome ? flag : poly_times(flag, -1), wanted->outcome,
                           point);
        bool is_either = test->op.code == (wanted->outcome ? OP_OR : OP_AND) &&
                         test->op.type == type_boolean(test->op.type->pool);
        return is_either && depth &&
               (require_outcome(scope, operands[0], wanted->outcome, point, depth - 1) ||
                require_outcome(scope, operands[1], wanted->outcome, point, depth - 1));
    }
    opcode code = arithmetic_of(test->op.code);
    if ((code != OP_MUL && code != OP_SQUARE) || !linear_takes_operation(test))
        return false;
    const poly *product =
        poly_product(form_of(scope, operands[0]), form_of(scope, operands[code == OP_MUL]));
    return require(scope, poly_add(number(scope, wanted->type->max), product, -1), false, point) &&
           require(scope, poly_plus(product, -wanted->type->min), false, point);
}

static bool require_all(version_scope *scope, const requirement_list *list, ir_point point,
                        unsigned depth)
{
    unsigned first = scope->conditions.count;
    for (unsigned i = 0; i < list->count; i++) {
        if (!require_one(scope, &list->items[i], point, depth)) {
            scope->conditions.count = first;
            return false;
        }
    }
    return true;
}

static bool require_outcome(version_scope *scope, ir_node *test, bool outcome, ir_point point,
                            unsigned depth)
{
    requirement_list list;
    if (test->kind != IR_BRANCH && !(test->id && ir_definition(test)->kind == IR_OPERATION))
        return false;
    requirements_of_outcome(test, outcome, &list);
    return require_all(scope, &list, point, depth);
}

/* A walk from the loop's entry to a load, in the first iteration. */
typedef struct approach {
    version_scope *scope;
    const ir_node *load;
    map passed;
} approach;

bool node_is_silent(const version_scope *scope, const ir_node *node)
{
    const ir_check *check = check_at(scope->owner, node);
    if (node->kind == IR_BRANCH || node->kind == IR_ASSUME || node->kind == IR_PHI)
        return true;
    return (!check || check->kind == CHECK_OVERFLOW_BUILTIN || node_is_removed(scope, node)) &&
           scope->owner->host->is_silent(node);
}

/* Whether a load may be hoisted above NODE.  A store that may alias a hoisted load stops it, as the
   alias tests come last in the guard. */
static bool lets_pass(const version_scope *scope, const ir_node *node)
{
    return node_is_silent(scope, node) && !(node->kind == IR_STORE && scope->has_overwriters);
}

/* Adds conditions under which the first iteration takes EDGE, if they will seldom fail: EDGE stays
   in the loop at a computable exit, or leads to the load's inner loop. */
static bool require_taken(const approach *way, ir_edge *edge)
{
    version_scope *scope = way->scope;
    const ir_loop *loop = loop_of(scope->owner, edge->from);
    const exit_list *exits = exits_of(scope, loop);
    unsigned first = scope->conditions.count;
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++)
        if (exit->staying == edge && exit->kind == EXIT_COMPUTABLE)
            return form_is_fixed(exit->room) && bounds_require_exit(scope, loop, exit) &&
                   require(scope, exit->room, false, ir_along(loop->entry)) &&
                   conditions_commit(scope, first);
    ir_node *branch = edge->from->branch;
    bool enters_loop = loop_of(scope->owner, way->load->block) != loop;
    return enters_loop && form_is_fixed(form_of(scope, branch->operands[0])) &&
           form_is_fixed(form_of(scope, branch->operands[1])) &&
           require_outcome(scope, branch, edge->kind == EDGE_IF_TRUE, ir_before(branch), 0) &&
           conditions_commit(scope, first);
}

/* Whether the first iteration passes a check along EDGE.  A test for that is cheaper than the
   peeled iteration that the load would need otherwise. */
static bool passes_at_first(const approach *way, ir_edge *edge)
{
    version_scope *scope = way->scope;
    unsigned first = scope->conditions.count;
    if (node_is_removed(scope, edge->from->branch))
        return true;
    if (scope->may_peel && require_taken(way, edge))
        return scope->spares_peeling = true;
    scope->conditions.count = first;
    return false;
}

/* Any equal value counts, and for a load any other load from an object that is readable as a whole.
 */
static bool is_goal(const approach *way, const ir_node *node)
{
    const map *variables = &way->scope->variables;
    return map_get(variables, node_key(node)) == map_get(variables, node_key(way->load)) ||
           (node->kind == IR_LOAD && way->load->kind == IR_LOAD &&
            way->scope->owner->host->share_object(node, way->load));
}

/* Whether the first iteration, once in BLOCK, is sure to reach the load before any trap or
   observable effect.  The recursion is as deep as the scope has blocks. */
static bool leads_to_load(approach *way, ir_block *block)
{
    version_scope *scope = way->scope;
    if (map_get(&way->passed, block->id))
        return true;
    map_add(&way->passed, scope->memory, block->id, block);
    for (const ir_node *node = ir_read(block)->first; node; node = node->next)
        if (is_goal(way, node) || !lets_pass(scope, node))
            return is_goal(way, node);
    ir_edge *only = NULL;
    const ir_check *check = check_at(scope->owner, block->branch);
    for (unsigned i = 0; block->branch && block->branch->kind == IR_BRANCH && i < 2; i++) {
        ir_edge *edge = ir_succ(block, i);
        if (check ? edge != check->failing && passes_at_first(way, edge)
                  : !ir_is_unreachable(ir_succ(block, !i)) &&
                        ir_edge_dominates(edge, ir_before(way->load)) && require_taken(way, edge))
            only = edge;
    }
    for (unsigned i = 0; i < block->succ_count; i++) {
        const ir_edge *edge = ir_succ(block, i);
        if ((!only || edge == only) && !ir_is_unreachable(edge) &&
            (ir_is_back_edge(edge) || !loop_has(scope->owner, scope->loop, edge->to) ||
             !leads_to_load(way, edge->to)))
            return false;
    }
    return block->succ_count;
}

static bool is_safe_early(version_scope *scope, const variable *v)
{
    bool is_in_each_iteration = false;
    for (unsigned i = 0; i < scope->loads.count; i++) {
        ir_node *load = scope->loads.items[i];
        if (variable_of(scope, load) != v)
            continue;
        unsigned first = scope->conditions.count;
        approach way = {scope, .load = load};
        if (map_get(&scope->owner->removed, node_key(load)) ||
            !scope->owner->host->may_fault(scope->loop, load) ||
            leads_to_load(&way, scope->loop->header))
            return true;
        scope->conditions.count = first;
        is_in_each_iteration |= ir_dominates(load->block, scope->loop->latch->from);
    }
    if (!is_in_each_iteration || !scope->may_peel)
        return false;
    VECTOR_PUSH(scope->memory, scope->conditions, (condition){.kind = CONDITION_PEEL});
    return true;
}

static bool is_reached_untested(version_scope *scope, const ir_node *node)
{
    unsigned first = scope->conditions.count;
    approach way = {scope, .load = node};
    bool is_reached = leads_to_load(&way, scope->loop->header) && scope->conditions.count == first;
    scope->conditions.count = first;
    return is_reached;
}

bool name_is_surely_set(loop_pass *owner, ir_node *name)
{
    VECTOR(ir_node *) found = {0};
    map seen = {0}, *known = &owner->surely_set;
    VECTOR_PUSH(owner->memory, found, name);
    for (unsigned next = 0; next < found.count; next++) {
        ir_node *node = found.items[next];
        if (node->kind == IR_UNDEFINED) {
            owner->effort -= next;
            return false;
        }
        if (!node->id || map_get(known, node->id) || map_get(&seen, node->id))
            continue;
        map_add(&seen, owner->memory, node->id, node);
        if (ir_definition(node)->kind == IR_PHI || node->kind == IR_OPERATION)
            for (unsigned i = 0; i < node->arity; i++)
                VECTOR_PUSH(owner->memory, found, node->operands[i]);
    }
    for (unsigned i = 0; i < found.count; i++)
        if (found.items[i]->id && !map_get(known, found.items[i]->id))
            map_add(known, owner->memory, found.items[i]->id, found.items[i]);
    return true;
}

static bool hoist_variable(version_scope *scope, variable *v)
{
    if (v->kind == VARIABLE_DERIVED)
        return hoist_variables(scope, v->left) && hoist_variables(scope, v->right);
    if (!v->place)
        return name_is_surely_set(scope->owner, v->name);
    if (variable_is_computed(scope, v))
        return true;
    if (!scope->steps_left)
        return false;
    scope->steps_left--;
    ir_inputs inputs;
    name_inputs(scope, v->name, &inputs);
    for (unsigned i = 0; i < inputs.count; i++) {
        variable *input = variable_of(scope, inputs.names[i]);
        if (input && !hoist_variable(scope, input))
            return false;
    }
    if (v->name->kind == IR_LOAD && !is_safe_early(scope, v))
        return false;
    if (node_divides(v->name) && !ir_is_number(inputs.names[1])) {
        const poly *divisor = poly_variable(scope->memory, variable_of(scope, inputs.names[1]));
        VECTOR_PUSH(scope->memory, scope->conditions,
                    condition_of_test(poly_plus(divisor, -1), false));
    }
    if (v->name->kind == IR_OPERATION && v->name->op.code == OP_EXACT_DIV)
        v->is_reached = is_reached_untested(scope, v->name);
    if (!v->copy)
        v->copy = memcpy(ARENA_NEW(scope->memory, ir_node, 1), v->name, sizeof *v->name);
    if (!variable_is_computed(scope, v))
        VECTOR_PUSH(scope->memory, scope->conditions, (condition){CONDITION_DEFINITION, .name = v});
    return true;
}

bool hoist_variables(version_scope *scope, const poly *p)
{
    variable *v;
    FOR_EACH_VARIABLE (v, p)
        if (!hoist_variable(scope, v))
            return false;
    return true;
}

bool conditions_commit(version_scope *scope, unsigned first)
{
    condition pending[MAX_PENDING];
    unsigned count = scope->conditions.count - first;
    bool holds = count <= MAX_PENDING;
    for (unsigned i = 0; holds && i < count; i++)
        pending[i] = scope->conditions.items[first + i];
    scope->conditions.count = first;
    for (unsigned i = 0; holds && i < count; i++) {
        holds = hoist_variables(scope, pending[i].form);
        VECTOR_PUSH(scope->memory, scope->conditions, pending[i]);
    }
    if (!holds)
        scope->conditions.count = first;
    return holds;
}

guard_result conditions_for_check(version_scope *scope, const ir_check *check,
                                  const requirement_list *open)
{
    unsigned first = scope->conditions.count;
    scope->candidate = check->node;
    bool is_bounded = require_all(scope, open, ir_before(check->node), FLAG_DEPTH);
    scope->candidate = NULL;
    if (!is_bounded)
        return GUARD_UNBOUNDED;
    return conditions_commit(scope, first) ? GUARD_FOUND : GUARD_UNREADABLE;
}

/* Only loads are hoisted, as the host then moves the arithmetic on them by itself. */
static void hoist_loads_in(version_scope *scope, variable *v, unsigned depth)
{
    ir_inputs inputs;
    if (!v || !v->place || !v->is_fixed || !depth || !name_inputs(scope, v->name, &inputs))
        return;
    for (unsigned i = 0; v->name->kind != IR_LOAD && i < inputs.count; i++)
        hoist_loads_in(scope, variable_of(scope, inputs.names[i]), depth - 1);
    unsigned first = scope->conditions.count;
    if (v->name->kind == IR_LOAD && !node_is_removed(scope, v->name) &&
        (v->overwriters.count || scope->owner->host->stays_in_loop(scope->loop, v->name)) &&
        !hoist_variable(scope, v))
        scope->conditions.count = first;
}

void conditions_for_sizes(version_scope *scope, const requirement_list *open)
{
    for (const requirement *item = open->items; item < open->items + open->count; item++)
        for (unsigned i = 0; i < item->form.count; i++)
            hoist_loads_in(scope, variable_of(scope, item->form.terms[i].name), ORIGIN_DEPTH);
}

/* Whether no store can change V or what it is computed from. */
static bool is_beyond_stores(version_scope *scope, const variable *v, unsigned depth)
{
    ir_inputs inputs;
    if (!v || (v->is_fixed && v->name && !v->place))
        return true;
    if (!depth || !v->is_fixed || !v->name || v->overwriters.count ||
        !name_inputs(scope, v->name, &inputs))
        return false;
    for (unsigned i = 0; i < inputs.count; i++)
        if (!is_beyond_stores(scope, variable_of(scope, inputs.names[i]), depth - 1))
            return false;
    return true;
}

static bool has_steady_address(version_scope *scope, const ir_node *access)
{
    int64_t size = 0;
    const poly *address = form_of_address(scope, access, &size);
    const variable *v;
    FOR_EACH_VARIABLE (v, address)
        if (!is_beyond_stores(scope, v, ORIGIN_DEPTH))
            return false;
    return address;
}

/* An alias test between steady addresses speaks for the peeled iteration too. */
bool may_change_while_peeled(version_scope *scope, const variable *v)
{
    for (unsigned i = 0; i < v->overwriters.count; i++)
        if (!has_steady_address(scope, v->name) ||
            !has_steady_address(scope, v->overwriters.stores[i]))
            return true;
    return false;
}

bool runs_once_each(const version_scope *scope, const ir_node *node)
{
    return loop_of(scope->owner, node->block) == scope->loop &&
           ir_dominates(node->block, scope->loop->latch->from);
}

/* Whether LOAD can be made before the peeled iteration as well.  One store cannot change a value
   and change it back, so if the two results are equal, that iteration saw no other. */
static bool can_load_twice(version_scope *scope, const ir_node *load, const variable *v)
{
    ir_inputs inputs;
    name_inputs(scope, load, &inputs);
    for (unsigned i = 0; i < inputs.count; i++)
        if (inputs.names[i]->id && loop_has(scope->owner, scope->loop, inputs.names[i]->block))
            return false;
    return v->overwriters.count == 1 &&
           loop_of(scope->owner, v->overwriters.stores[0]->block) == scope->loop &&
           !scope->owner->host->may_fault(scope->loop, load);
}

ir_node *load_against_peeling(version_scope *scope)
{
    for (unsigned i = 0; i < scope->loads.count; i++) {
        ir_node *load = scope->loads.items[i];
        const variable *v = variable_of(scope, load);
        if (may_change_while_peeled(scope, v) && !runs_once_each(scope, load) &&
            !can_load_twice(scope, load, v))
            return v->name;
    }
    return NULL;
}

static variable *moving_pointer(const poly *address)
{
    variable *v;
    FOR_EACH_VARIABLE (v, address)
        if (!v->is_fixed && v->name && v->name->op.type->kind == TYPE_POINTER)
            return v;
    return NULL;
}

/* Splits a pointer that changes into a fixed base and an offset from it. */
static const poly *base_of(version_scope *scope, const poly *address, const poly **offset)
{
    const poly *base = number(scope, 0);
    unsigned precision = scope->loop->header->function->pointer_precision;
    variable *v;
    while ((v = moving_pointer(address)) && definition_of(scope, v))
        address = poly_substitute(address, v, v->definition.form);
    const poly *expanded = form_expanded(scope, address, precision, scope->loop);
    bool is_counted = true;
    FOR_EACH_VARIABLE (v, expanded)
        is_counted &= v->is_fixed || v->kind == VARIABLE_ITERATION;
    address = is_counted ? expanded : address;
    for (unsigned i = 0; address && i < address->count; i++) {
        const poly *term = poly_term(scope->memory, &address->terms[i]);
        if (form_is_fixed(term))
            base = poly_add(base, term, 1);
    }
    *offset = poly_add(address, base, -1);
    return base;
}

/* The pointer that an access's address is derived from, if that is known. */
static const variable *origin_of(version_scope *scope, const ir_node *access)
{
    int64_t size = 0;
    const poly *address = form_of_address(scope, access, &size);
    variable *origin = NULL, *v;
    for (unsigned i = 0; address && i < ORIGIN_DEPTH; i++) {
        FOR_EACH_VARIABLE (v, address)
            if (v->name && v->name->op.type->kind == TYPE_POINTER)
                break;
        origin = v;
        address = origin ? definition_of(scope, origin) : NULL;
    }
    return origin && origin->name->id ? origin : NULL;
}

/* The bytes that one alias test covers: those of a load, and of its neighbours. */
typedef struct loaded_bytes {
    const poly *start;
    num size;
} loaded_bytes;

static bool may_overwrite(const ir_node *store, const variable *v)
{
    for (unsigned i = 0; i < v->overwriters.count; i++)
        if (v->overwriters.stores[i] == store)
            return true;
    return false;
}

/* Widens BYTES over the other loads near them that STORE may change, so that all of them get the
   same test.  A store to one place may well hit a member between two loads, so then they must
   touch. */
static void add_neighbours(version_scope *scope, const ir_node *store, bool is_one_place,
                           loaded_bytes *bytes)
{
    num reach = is_one_place ? 0 : NEIGHBOUR_REACH;
    for (unsigned i = 0; i < scope->computed.count; i++) {
        const variable *v = scope->computed.items[i];
        int64_t size = 0;
        const poly *gap = may_overwrite(store, v) && !v->overwriters.hit_element
                              ? poly_add(form_of_address(scope, v->name, &size), bytes->start, -1)
                              : NULL;
        if (!gap || gap->count || gap->constant > bytes->size + reach ||
            gap->constant + size < -reach)
            continue;
        num low = num_min(gap->constant, 0);
        bytes->size = num_max(gap->constant + size, bytes->size) - low;
        bytes->start = poly_plus(bytes->start, low);
    }
}

/* Adds the test that LOAD overlaps no execution of STORE.  It is one unsigned comparison: the
   distance from the lowest stored byte to the load's last byte, modulo the size of memory, must
   exceed the extent of the stores and the load together. */
static bool require_apart(version_scope *scope, const ir_node *load, const ir_node *store)
{
    int64_t load_size = 0, store_size = 0;
    unsigned first = scope->conditions.count;
    const poly *offset, *base = base_of(scope, form_of_address(scope, store, &store_size), &offset);
    loaded_bytes bytes = {.start = form_of_address(scope, load, &load_size)};
    bytes.size = load_size;
    bool shares_origin = origin_of(scope, load) == origin_of(scope, store);
    if (!shares_origin)
        add_neighbours(scope, store, poly_is_number(offset), &bytes);
    const poly *low = bounds_least(scope, offset, ir_before(store));
    const poly *high =
        poly_times(bounds_least(scope, poly_times(offset, -1), ir_before(store)), -1);
    const poly *past = poly_add(poly_plus(bytes.start, bytes.size - 1), poly_add(base, low, 1), -1);
    /* A loop that stores all over an array is likely to hit the element that it loads, but not a
       count in front of the array. */
    if (shares_origin && load_size == store_size && !(poly_is_number(past) && past->constant < 0)) {
        scope->conditions.count = first;
        return false;
    }
    past = form_derived(scope, OP_CONVERT, past,
                        number(scope, load->block->function->pointer_precision));
    const poly *room =
        poly_plus(poly_add(past, poly_add(high, low, -1), -1), 1 - bytes.size - store_size);
    if (room && require(scope, room, false, ir_before(store)))
        return conditions_commit(scope, first);
    scope->conditions.count = first;
    return false;
}

ir_node *conditions_for_aliases(version_scope *scope)
{
    for (unsigned i = 0; i < scope->computed.count; i++) {
        variable *v = scope->computed.items[i];
        for (unsigned k = 0; k < v->overwriters.count; k++) {
            scope_renew_budget(scope);
            if (!hoist_variable(scope, v) ||
                !require_apart(scope, v->name, v->overwriters.stores[k]))
                return v->name;
        }
    }
    return NULL;
}
