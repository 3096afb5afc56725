#include "passes/warnings/bounds/needs.h"

#include "passes/warnings/bounds/buffers.h"
#include "passes/warnings/bounds/demands.h"
#include "passes/warnings/bounds/origins.h"

need *add_need(need_list *list, need_kind kind, ir_node *statement)
{
    if (list->count == MAX_NEEDS)
        return NULL;
    need *added = &list->needs[list->count++];
    *added = (need){.kind = kind, .statement = statement, .element_size = 1};
    return added;
}

/* VALUE times STRIDE must be at least 0 and below ROOM. */
static need *add_index(need_list *list, need_kind kind, ir_node *statement, ir_node *value,
                       int64_t stride, num room)
{
    need *added = add_need(list, kind, statement);
    if (!added)
        return NULL;
    ir_sum_add(&added->start, value, stride, SUM_CAPACITY);
    added->size.constant = added->element_size = stride;
    added->has_room = true;
    added->room.constant = room;
    return added;
}

static bool is_allocated(analysis *a, ir_node *pointer)
{
    const linear start = value_of(a, NULL, pointer);
    ir_node *base = base_of(&start);
    extent room;
    return base && extent_of(a, NULL, base, &room) && room.kind == EXTENT_BLOCK;
}

static void list_path(analysis *a, ir_node *statement, const ir_path *path, need_list *list)
{
    /* An address may lie past the end, but not that of an array inside an element. */
    const unsigned inside = path->is_address ? path->outer_count : path->count;
    const unsigned count = a->job->is_after_inlining ? path->count : inside;
    ir_sum start = {.constant = path->offset};
    for (const ir_path_index *each = path->subscripts; each < path->subscripts + count; each++) {
        const ir_array *array = &each->array;
        if (array->size == SIZE_UNKNOWN || (array->is_elastic && is_allocated(a, path->pointer))) {
            ir_sum_add(&start, each->index, array->element_size, SUM_CAPACITY);
            continue;
        }
        if (ir_is_number(each->index))
            start.constant += irange_low(each->index->known) * array->element_size;
        const num room = array->size + (each < path->subscripts + inside ? 0 : array->element_size);
        need *added =
            add_index(list, NEED_ELEMENT, statement, each->index, array->element_size, room);
        if (added)
            added->array = *array;
    }
    if (path->is_address || path->size <= 0 ||
        (!path->pointer && path->object.size == SIZE_UNKNOWN))
        return;
    need *whole = add_need(list, NEED_ELEMENT, statement);
    if (!whole)
        return;
    whole->start = start;
    whole->size.constant = path->size;
    whole->element_size = path->pointee_size > 0 ? path->pointee_size : path->size;
    whole->has_room = !ir_sum_add(&whole->start, path->pointer, 1, SUM_CAPACITY);
    whole->room.constant = path->object.size;
    whole->array = path->object;
}

static void list_element(analysis *a, ir_node *call, const ir_container_call *use, need_list *list)
{
    if (!use->uses_element ||
        (use->action != CONTAINER_INDEX && use->action != CONTAINER_OUTERMOST))
        return;
    const ir_sum *count = container_size_before(a, call);
    need *added = count ? add_index(list, NEED_ELEMENT, call, use->operand, 1, 0) : NULL;
    if (!added)
        return;
    added->room = *count;
    added->room.constant += use->is_terminated && use->action == CONTAINER_INDEX;
    added->array = (ir_array){.name = use->name, .element_size = 1};
}

static bool append_sum(ir_sum *sum, const ir_sum *more)
{
    sum->constant += more->constant;
    for (const ir_addend *each = more->addends; each < more->addends + more->count; each++)
        if (!ir_sum_add(sum, each->value, each->factor, SUM_CAPACITY))
            return false;
    return true;
}

static bool set_length(analysis *a, const buffer_function *callee, int buffer, need *wanted)
{
    const ir_node *call = wanted->statement;
    ir_node *length = call->operands[callee->length];
    const int64_t element_size = a->host->pointee_size(call, buffer);
    ir_sum old = {0};
    switch (callee->kind) {
    case LENGTH_APPENDED:
    case LENGTH_STRING:
        if (callee->kind == LENGTH_APPENDED && !string_length_before(a, call, buffer, &old))
            return false;
        old.constant++;
        return string_length_before(a, call, callee->length, &wanted->size) &&
               append_sum(&wanted->size, &old);
    case LENGTH_RANGE:
        return element_size == a->host->pointee_size(call, callee->length) &&
               ir_sum_add(&wanted->size, length, 1, SUM_CAPACITY) &&
               ir_sum_add(&wanted->size, call->operands[callee->length - 1], -1, SUM_CAPACITY);
    case LENGTH_ELEMENTS:
        return element_size > 0 && ir_sum_add(&wanted->size, length, element_size, SUM_CAPACITY);
    default:
        wanted->times = callee->kind == LENGTH_ITEMS ? call->operands[callee->length - 1] : NULL;
        return ir_sum_add(&wanted->size, length, 1, SUM_CAPACITY);
    }
}

static void list_buffer(analysis *a, ir_node *call, const buffer_function *callee, need_kind kind,
                        need_list *list)
{
    const int buffer = kind == NEED_WRITE ? callee->written : callee->read;
    need *added = buffer == NO_ARGUMENT ? NULL : add_need(list, kind, call);
    if (!added)
        return;
    ir_sum_add(&added->start, call->operands[buffer], 1, SUM_CAPACITY);
    if (!set_length(a, callee, buffer, added))
        list->count--;
}

static void list_call(analysis *a, ir_node *call, need_list *list)
{
    const buffer_function *callee = buffer_function_of(a, call);
    ir_container_call use;
    unsigned sizes[2];
    if (callee) {
        list_buffer(a, call, callee, NEED_WRITE, list);
        list_buffer(a, call, callee, NEED_READ, list);
    } else if (a->host->container_call(call, &use)) {
        list_element(a, call, &use, list);
    } else if (!a->job->is_after_inlining) {
        list_demands(a, call, list);
    }
    stack_allocation on_stack;
    if (a->job->reporter->allocation_of(call, &on_stack))
        return;
    for (unsigned i = a->function->guesses->size_arguments(call, sizes); i--;)
        if (call->operands[sizes[i]])
            add_index(list, NEED_ALLOCATION, call, call->operands[sizes[i]], 1,
                      a->job->unit->allocation_limit + 1);
}

static void list_result(ir_node *node, need_list *list)
{
    const range_type *type = node->op.type;
    const opcode code = node->op.code;
    need *added = add_index(list, NEED_RESULT, node, node->operands[0], 1, type->max + 1);
    if (!added)
        return;
    added->floor = type->min;
    if (code == OP_NEGATE)
        added->start.addends[0].factor = -1;
    else if (code == OP_MUL || code == OP_SQUARE)
        added->times = node->operands[node->arity - 1];
    else
        ir_sum_add(&added->start, node->operands[1], code == OP_SUB ? -1 : 1, SUM_CAPACITY);
}

/* The front end reports a literal count or divisor. */
static void list_operation(ir_node *node, need_list *list)
{
    if (node->op.type->kind != TYPE_INTEGER || !linear_takes_operation(node))
        return;
    switch (node->op.code) {
    case OP_SHL:
    case OP_SHR:
        if (node->operands[1]->id)
            add_index(list, NEED_SHIFT, node, node->operands[1], 1, node->op.type->precision);
        break;
    case OP_DIV:
    case OP_MOD:
        if (node->operands[1]->id)
            add_index(list, NEED_DIVISOR, node, node->operands[1], 1, 0);
        break;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SQUARE:
    case OP_NEGATE:
        if (node->op.overflow == OVERFLOW_UNDEFINED)
            list_result(node, list);
        break;
    default:
        break;
    }
}

void list_needs(analysis *a, ir_node *statement, need_list *list)
{
    list->count = 0;
    if (statement->kind == IR_CALL)
        list_call(a, statement, list);
    else if (statement->kind == IR_OPERATION)
        list_operation(statement, list);
    ir_path paths[MAX_PATHS];
    const unsigned count = a->host->paths_in(statement, paths);
    for (unsigned i = 0; i < count; i++)
        list_path(a, statement, &paths[i], list);
}

/* Whether FORM is positive wherever GIVEN is not negative. */
static bool follows_from(const linear *form, linear given)
{
    if (given.invalid || !given.count)
        return false;
    linear_reduce(&given);
    const int64_t factor = linear_factor(form, given.terms[0].name);
    const linear rest = form_sum(*form, &given, -factor / given.terms[0].factor);
    return factor / given.terms[0].factor > 0 && is_number(&rest) && rest.constant > 0;
}

/* Whether FORM is positive, given that the loops run and that something is accessed. */
static bool is_positive(analysis *a, const witness *w, const need *wanted, const measure *found,
                        const linear *form)
{
    if (form->invalid || !form->count)
        return is_number(form) && form->constant > 0;
    linear spare = found->size;
    linear_add_constant(&spare, -1, 1);
    if (follows_from(form, spare))
        return true;
    for (const choice *made = w->choices; made < w->choices + w->count; made++)
        if (is_iteration(made) && follows_from(form, value_of_form(a, w, &made->value)))
            return true;
    return wanted->demand && follows_from(form, demand_iteration(a, w, wanted));
}

static void find_fault(analysis *a, const witness *w, const need *wanted, measure *found)
{
    linear above = form_sum(form_sum(found->offset, &found->size, 1), &found->room.size, -1);
    const linear below = form_sum(form_of_number(wanted->floor), &found->offset, -1);
    const interval over = form_hull(&above), under = form_hull(&below);
    const linear *excess = &above;
    if (over.low > 0 || is_positive(a, w, wanted, found, &above)) {
        found->fault = FAULT_ABOVE;
    } else if (under.low > 0) {
        found->fault = FAULT_BELOW;
        excess = &below;
    }
    found->is_off_by_one = is_number(excess) && excess->constant <= found->element_size;
    found->is_safe = over.high <= 0 && under.high <= 0 && form_hull(&found->size).low >= 0;
}

void measure_need(analysis *a, const witness *w, const need *wanted, measure *found)
{
    *found = (measure){.offset = value_of_sum(a, w, &wanted->start),
                       .size = value_of_sum(a, w, &wanted->size),
                       .element_size = wanted->element_size};
    if (wanted->times) {
        linear *scaled = is_access(wanted) ? &found->size : &found->offset;
        const linear times = value_of(a, w, wanted->times);
        *scaled = form_product(scaled, &times);
    }
    if (wanted->kind == NEED_DIVISOR) {
        found->fault = linear_is_zero(&found->offset) ? FAULT_ZERO : FAULT_NONE;
        found->is_off_by_one = false;
        return;
    }
    if (wanted->has_room) {
        found->has_extent = true;
        found->room = (extent){.array = wanted->array, .size = value_of_sum(a, w, &wanted->room)};
    } else if ((found->base = base_of(&found->offset))) {
        linear_remove(&found->offset, found->base);
        found->has_extent = extent_of(a, w, found->base, &found->room);
        if (found->has_extent && found->room.array.element_size > 0)
            found->element_size = found->room.array.element_size;
    }
    if (is_number(&found->size) && found->size.constant <= 0) {
        found->fault = found->size.constant ? FAULT_NEGATIVE_SIZE : FAULT_NONE;
        found->is_off_by_one = found->size.constant == -1;
        found->is_safe = !found->fault;
    } else if (found->has_extent) {
        find_fault(a, w, wanted, found);
    }
}
