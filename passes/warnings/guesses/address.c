#include "passes/warnings/guesses/address.h"

#include "gori/chain.h"
#include "gori/relations/expand.h"
#include "ir/order.h"

/* Definitions followed back from one pointer, and PHIs passed on the way to an object. */
enum { MAX_STEPS = 32, MAX_PHIS = 3, MAX_PHI_OPERANDS = 8 };

linear form_of_number(num value)
{
    linear form;
    linear_set(&form, value);
    return form;
}

linear form_of_name(ir_node *name)
{
    linear form = form_of_number(0);
    linear_add_term(&form, name, 1);
    return form;
}

linear form_of_value(viewpoint at, ir_node *value)
{
    linear form = form_of_number(0);
    if (value && !range_is_empty(query_at(at.query, value, at.point)))
        expand_value(at.query, &form, value, 1, at.point);
    else
        form.invalid = true;
    return form;
}

linear form_sum(linear a, const linear *b, num factor)
{
    linear_add(&a, b, factor);
    return a;
}

interval form_bounds(viewpoint at, const linear *form)
{
    interval bounds;
    if (form->invalid || !linear_bounds(at.query, form, at.point, &bounds))
        return (interval){-UNBOUNDED, UNBOUNDED};
    return bounds;
}

interval offset_bounds(viewpoint at, const linear *offset)
{
    for (const term *t = offset->terms; t < offset->terms + offset->count; t++) {
        range values = query_at(at.query, t->name, at.point);
        if (!range_is_empty(values) && !values->type->is_signed &&
            values->type->precision >= at.point.block->function->pointer_precision &&
            irange_high(values) > values->type->max - values->type->max / 4)
            return (interval){-UNBOUNDED, UNBOUNDED};
    }
    return form_bounds(at, offset);
}

static void add_offset(viewpoint at, address *result, ir_node *value, num stride)
{
    /* The query is for its side effect: it sets SAME_AS on loads and calls, which expansion
       uses. */
    query_at(at.query, value, at.point);
    linear step = form_of_number(0);
    expand_offset(at.query, &step, value, at.point);
    linear_add(&result->offset, &step, stride);
    if (result->part_size != SIZE_UNKNOWN)
        linear_add(&result->part_start, &step, stride);
}

/* Moves RESULT one step towards its base.  Only the first member or row that is met counts, as it
   is the innermost. */
static void add_step(viewpoint at, address *result, const ir_address *step)
{
    bool takes_part = result->part_size == SIZE_UNKNOWN && step->part_size != SIZE_UNKNOWN;
    unsigned inner = takes_part ? step->part_indices : 0;
    num inner_offset = takes_part ? step->offset.constant - step->part_offset : 0;
    for (unsigned i = inner; takes_part && i < step->offset.count; i++)
        add_offset(at, result, step->offset.addends[i].value, step->offset.addends[i].factor);
    if (takes_part)
        result->part_size = step->part_size;
    for (unsigned i = 0; i < (takes_part ? inner : step->offset.count); i++)
        add_offset(at, result, step->offset.addends[i].value, step->offset.addends[i].factor);
    linear_add_constant(&result->offset, step->offset.constant, 1);
    if (result->part_size != SIZE_UNKNOWN)
        linear_add_constant(&result->part_start, step->offset.constant - inner_offset, 1);
    result->root = step->pointer;
    result->object = step->object;
}

static bool step_back(viewpoint at, address *result)
{
    ir_node *pointer = result->root;
    ir_address step;
    if (guess_reader(at)->address_taken(at.point.block->function, pointer, &step)) {
        add_step(at, result, &step);
        return true;
    }
    if (!ir_is_stable_name(pointer))
        return false;
    switch (ir_definition(pointer)->kind) {
    case IR_LOAD:
        query_at(at.query, pointer, at.point);
        result->root = pointer->same_as ? pointer->same_as : pointer;
        break;
    case IR_PHI:
        if (at.query->taken && at.query->taken->to == pointer->block)
            result->root = pointer->operands[ir_pred_index(at.query->taken)];
        else if (pointer->arity == 1)
            result->root = pointer->operands[0];
        break;
    case IR_OPERATION:
        if (pointer->op.code == OP_POINTER_PLUS)
            add_offset(at, result, pointer->operands[1], 1);
        else if (pointer->op.code != OP_CONVERT)
            return false;
        if (pointer->operands[0]->op.type->kind == TYPE_POINTER)
            result->root = pointer->operands[0];
        break;
    case IR_CALL:
    case IR_PARAMETER:
        if (pointer->kind == IR_CALL)
            query_at(at.query, pointer, at.point);
        if (pointer->summary && pointer->summary->target.place)
            add_step(at, result, pointer->summary->target.place);
        break;
    default:
        break;
    }
    return result->root != pointer;
}

static void follow_to_base(viewpoint at, address *result)
{
    for (unsigned i = 0; i < MAX_STEPS && result->root && step_back(at, result); i++)
        continue;
}

void address_of_pointer(viewpoint at, ir_node *pointer, address *result)
{
    *result = (address){.root = pointer, .part_size = SIZE_UNKNOWN};
    follow_to_base(at, result);
}

void address_of_step(viewpoint at, const ir_address *step, address *result)
{
    *result = (address){.part_size = SIZE_UNKNOWN};
    add_step(at, result, step);
    follow_to_base(at, result);
}

int64_t address_of_access(viewpoint at, const ir_node *access, address *result)
{
    ir_address step;
    if (!guess_reader(at)->address_accessed(access, &step))
        return SIZE_UNKNOWN;
    address_of_step(at, &step, result);
    return step.size;
}

linear address_as_form(const address *place)
{
    linear form = place->offset;
    if (place->root)
        linear_add_term(&form, place->root, 1);
    return form;
}

static linear unwrapped_form(viewpoint at, ir_node *value, unsigned *steps_left)
{
    const range_type *type = value->op.type;
    if (!linear_takes(type))
        return no_form();
    if (type->kind == TYPE_POINTER) {
        address place;
        address_of_pointer(at, value, &place);
        return address_as_form(&place);
    }
    range values = query_at(at.query, value, at.point);
    if (ir_is_number(value) || (value->kind == IR_LOAD && irange_is_constant(values))) {
        bool is_negative = !type->is_signed && irange_low(values) > type->max / 2 &&
                           type->precision >= at.point.block->function->int_precision;
        return form_of_number(irange_low(values) - (is_negative ? type->max + 1 : 0));
    }
    if (!*steps_left)
        return form_of_value(at, value);
    --*steps_left;
    if (value->kind == IR_LOAD && value->same_as)
        return unwrapped_form(at, value->same_as, steps_left);
    coefficients rule;
    if (!chain_continues(value) || !linear_takes_operation(value) || value->op.code == OP_NOT ||
        (value->op.code == OP_CONVERT && type->precision < value->operands[0]->op.type->precision &&
         type->precision < at.point.block->function->int_precision))
        return form_of_value(at, value);
    if (value->op.code == OP_MUL && ir_is_number(value->operands[1]))
        rule = (coefficients){0, 1, {unwrapped_form(at, value->operands[1], steps_left).constant}};
    else if (!linear_coefficients(value->op.code, value, &rule))
        return form_of_value(at, value);
    linear sum = form_of_number(rule.constant);
    for (unsigned i = 0; i < rule.count; i++) {
        linear operand = unwrapped_form(at, value->operands[i], steps_left);
        linear_add(&sum, &operand, rule.factors[i]);
    }
    return sum;
}

linear form_of_offset(viewpoint at, ir_node *value)
{
    unsigned steps_left = 2 * MAX_STEPS;
    return unwrapped_form(at, value, &steps_left);
}

const referent *address_referent(viewpoint at, ir_node *root)
{
    if (root->kind != IR_CALL && root->kind != IR_PARAMETER)
        return NULL;
    query_at(at.query, root, at.point);
    return root->summary ? &root->summary->target : NULL;
}

bool address_shares_base(const address *a, const address *b)
{
    if (a->root || b->root)
        return a->root == b->root && ir_is_stable_name(a->root);
    return a->object.handle && a->object.handle == b->object.handle;
}

static byte_count room_of_form(viewpoint at, linear size)
{
    byte_count whole = {form_bounds(at, &size), size};
    whole.bounds.low = num_max(whole.bounds.low, 0);
    return whole;
}

static byte_count allocated_room(viewpoint at, const ir_node *call)
{
    unsigned which[2];
    unsigned count = guess_reader(at)->size_arguments(call, which);
    byte_count whole = {{1, 1}, form_of_number(1)};
    for (unsigned i = 0; i < count; i++) {
        ir_node *argument = call->operands[which[i]];
        range values = argument ? query_at(at.query, argument, at.point) : NULL;
        if (!values || values->type->kind != TYPE_INTEGER || range_is_empty(values))
            return unknown_room();
        linear factor = form_of_offset(at, argument);
        if (!whole.exact.count && !whole.exact.invalid)
            whole.exact = form_sum(form_of_number(0), &factor, whole.exact.constant);
        else if (irange_is_constant(values))
            whole.exact = form_sum(form_of_number(0), &whole.exact, irange_low(values));
        else
            whole.exact.invalid = true;
        const num half = (num)1 << 62;
        whole.bounds.low *= num_min(num_max(irange_low(values), 0), half);
        whole.bounds.high *= num_min(num_max(irange_high(values), 0), half);
    }
    return count ? whole : unknown_room();
}

static byte_count room_after(viewpoint at, const address *start, bool within_part, unsigned phis);

static byte_count room_of_choice(viewpoint at, const ir_node *phi, bool within_part, unsigned phis)
{
    if (!phis || phi->arity > MAX_PHI_OPERANDS || ir_heads_loop(phi->block))
        return unknown_room();
    byte_count all = {{UNBOUNDED, 0}, no_form()};
    for (unsigned i = 0; i < phi->arity; i++) {
        if (ir_is_number(phi->operands[i]))
            continue;
        viewpoint along = {at.query, ir_along(&phi->block->preds[i])};
        address choice;
        address_of_pointer(along, phi->operands[i], &choice);
        interval bounds = room_after(along, &choice, within_part, phis - 1).bounds;
        all.bounds.high = num_max(all.bounds.high, bounds.high);
    }
    /* Which object goes with which output is not known, so assume the largest. */
    all.bounds.low = all.bounds.high;
    return all.bounds.high ? all : unknown_room();
}

static byte_count room_of_base(viewpoint at, const address *start, bool within_part, unsigned phis)
{
    ir_node *root = start->root;
    if (!root)
        return start->object.handle && start->object.size != SIZE_UNKNOWN
                   ? room_of_form(at, form_of_number(start->object.size))
                   : unknown_room();
    const referent *target = address_referent(at, root);
    if (target && target->room)
        return (byte_count){{target->room, target->room}, no_form()};
    if (root->kind == IR_CALL)
        return allocated_room(at, root);
    return root->kind == IR_PHI ? room_of_choice(at, root, within_part, phis) : unknown_room();
}

static byte_count room_left(viewpoint at, byte_count whole, const linear *offset, bool may_go_back)
{
    interval used = offset_bounds(at, offset);
    byte_count left = {.exact = form_sum(whole.exact, offset, -1)};
    num largest = largest_object(at.point.block->function);
    left.bounds.high = whole.bounds.high >= largest / 2 || (may_go_back && used.low < 0)
                           ? UNBOUNDED
                           : num_max(whole.bounds.high - num_max(used.low, 0), 0);
    left.bounds.low = num_max(whole.bounds.low - num_max(used.high, 0), 0);
    return left;
}

static byte_count room_after(viewpoint at, const address *start, bool within_part, unsigned phis)
{
    bool is_choice = start->root && start->root->kind != IR_CALL;
    byte_count left =
        room_left(at, room_of_base(at, start, within_part, phis), &start->offset, is_choice);
    if (!within_part || start->part_size == SIZE_UNKNOWN)
        return left;
    linear inside = form_sum(start->offset, &start->part_start, -1);
    /* A negative offset from a member is the `container_of` idiom, so use the whole object. */
    if (offset_bounds(at, &inside).high < 0)
        return left;
    byte_count part =
        room_left(at, room_of_form(at, form_of_number(start->part_size)), &inside, false);
    return part.bounds.high <= left.bounds.high ? part : left;
}

byte_count address_room(viewpoint at, const address *start, bool within_part)
{
    return room_after(at, start, within_part, MAX_PHIS);
}
