#include "passes/warnings/bounds/values.h"

#include "gori/chain.h"
#include "ir/order.h"
#include "passes/warnings/bounds/buffers.h"
#include "passes/warnings/bounds/origins.h"

/* Definitions followed in a row, and in all for one value under a witness. */
enum { MAX_DEPTH = 24, MAX_STEPS = 160 };
/* The same for a hull, and for a search for dependence. */
enum { HULL_DEPTH = 3, DEPENDENCE_STEPS = 96 };
/* Arithmetic in fewer bits than this is expected to wrap. */
enum { WIDE_PRECISION = 32 };
/* How many of the latest regions are searched for one that is met again. */
enum { RECENT_REGIONS = 32 };

typedef struct region {
    ir_node name;
    extent_kind kind;
    ir_array array;
    /* The address of a member or a container, which tells it from others of its kind. */
    linear place;
    ir_sum size;
} region;

static linear evaluate(analysis *a, const witness *w, ir_node *value);

static num as_signed(num value, const range_type *type)
{
    return !type->is_signed && value > type->max / 2 ? value - type->max - 1 : value;
}

const choice *choice_at(const witness *w, const ir_block *block)
{
    for (unsigned i = 0; w && i < w->count; i++)
        if (w->choices[i].kind <= CHOICE_EDGE && w->choices[i].block == block)
            return &w->choices[i];
    return NULL;
}

static const choice *choice_of(const witness *w, const ir_node *name)
{
    for (unsigned i = 0; w && i < w->count; i++)
        if (w->choices[i].kind > CHOICE_EDGE && w->choices[i].name == name)
            return &w->choices[i];
    return NULL;
}

linear form_product(const linear *a, const linear *b)
{
    if (!is_number(a) && !is_number(b))
        return no_form();
    const bool by_first =
        is_number(a) && (!is_number(b) || num_abs(NULL, a->constant) < num_abs(NULL, b->constant));
    return form_sum(form_of_number(0), by_first ? b : a, (by_first ? a : b)->constant);
}

bool form_divide(linear *form, num divisor)
{
    for (unsigned i = 0; i < form->count; i++)
        if (form->terms[i].factor % divisor)
            return false;
    for (unsigned i = 0; i < form->count; i++)
        form->terms[i].factor /= (int64_t)divisor;
    form->constant = form->constant / divisor - (form->constant % divisor < 0);
    return !form->invalid;
}

static range hull_of(ir_node *value, unsigned depth)
{
    if (!depth || !chain_continues(value) || !linear_takes_operation(value))
        return ir_known(value);
    range operands[MAX_ARITY];
    for (unsigned i = 0; i < value->arity; i++)
        operands[i] = hull_of(value->operands[i], depth - 1);
    return range_intersect(ir_known(value), op_fold(&value->op, operands));
}

interval form_hull(const linear *form)
{
    const interval unknown = {-UNBOUNDED, UNBOUNDED};
    if (form->invalid)
        return unknown;
    interval sum = {form->constant, form->constant};
    for (const term *t = form->terms; t < form->terms + form->count; t++) {
        const interval values = irange_hull_or_type(hull_of(t->name, HULL_DEPTH));
        /* It may stand for a negative number that a conversion brings back. */
        if (values.high > INT32_MAX)
            return unknown;
        sum.low += t->factor * (t->factor > 0 ? values.low : values.high);
        sum.high += t->factor * (t->factor > 0 ? values.high : values.low);
    }
    return sum;
}

bool is_region(const analysis *a, const ir_node *name)
{
    return name->id >= a->function->name_limit;
}

/* The start of the region that is like WANTED. */
static linear region_start(analysis *a, const range_type *pointer, region wanted)
{
    if (wanted.place.invalid)
        return no_form();
    for (unsigned i = a->regions.count; i-- && a->regions.count - i <= RECENT_REGIONS;) {
        region *old = a->regions.items[i];
        const linear distance = form_sum(old->place, &wanted.place, -1);
        if (old->array.handle == wanted.array.handle && linear_is_zero(&distance))
            return form_of_name(&old->name);
    }
    wanted.name = (ir_node){.op.type = pointer,
                            .kind = IR_OPAQUE,
                            .id = a->function->name_limit + a->regions.count,
                            .block = a->function->entry};
    region *made = ARENA_COPY(ir_arena(a->function), &wanted);
    VECTOR_PUSH(ir_arena(a->function), a->regions, made);
    return form_of_name(&made->name);
}

linear value_of_sum(analysis *a, const witness *w, const ir_sum *sum)
{
    linear total = form_of_number(sum->constant);
    for (const ir_addend *each = sum->addends; each < sum->addends + sum->count; each++) {
        linear part = evaluate(a, w, each->value);
        if (is_number(&part) && each->value->op.type->precision >= WIDE_PRECISION)
            part.constant = as_signed(part.constant, each->value->op.type);
        linear_add(&total, &part, each->factor);
    }
    return total;
}

static linear add_subscripts(analysis *a, const witness *w, linear start,
                             const ir_path_index *first, const ir_path_index *end)
{
    ir_sum sum = {0};
    for (; first < end; first++)
        ir_sum_add(&sum, first->index, first->array.element_size, SUM_CAPACITY);
    const linear offset = value_of_sum(a, w, &sum);
    return form_sum(start, &offset, 1);
}

static linear evaluate_path(analysis *a, const witness *w, const ir_path *path,
                            const range_type *type)
{
    linear start =
        path->pointer
            ? evaluate(a, w, path->pointer)
            : region_start(a, type,
                           (region){.array = path->object, .size.constant = path->object.size});
    const ir_path_index *rest = path->subscripts;
    num offset = path->offset;
    if (path->member.handle && path->member.size != SIZE_UNKNOWN && !path->member.is_elastic) {
        rest += path->outer_count;
        offset -= path->member_offset;
        start = add_subscripts(a, w, start, path->subscripts, rest);
        linear_add_constant(&start, path->member_offset, 1);
        start = region_start(a, type,
                             (region){.kind = EXTENT_MEMBER,
                                      .array = path->member,
                                      .place = start,
                                      .size.constant = path->member.size});
    }
    linear_add_constant(&start, offset, 1);
    return add_subscripts(a, w, start, rest, path->subscripts + path->count);
}

/* Invalid unless CALL returns a pointer into a container of known size. */
static linear evaluate_element(analysis *a, const witness *w, ir_node *call)
{
    ir_container_call use;
    if (!a->host->container_call(call, &use) || use.element_size == SIZE_UNKNOWN ||
        (use.action != CONTAINER_BEGIN && use.action != CONTAINER_END &&
         use.action != CONTAINER_INDEX))
        return no_form();
    const ir_sum *count = container_size_before(a, call);
    if (!count)
        return no_form();
    /* A container that may be resized is another region each time. */
    region whole = {.kind = EXTENT_CONTAINER,
                    .array = {use.fixed_count == SIZE_UNKNOWN ? call : NULL, use.name, SIZE_UNKNOWN,
                              use.element_size, false},
                    .place = evaluate(a, w, call->operands[0]),
                    .size = *count};
    whole.size.constant = (count->constant + use.is_terminated) * use.element_size;
    whole.size.addends[0].factor *= use.element_size;
    ir_sum index = use.action == CONTAINER_END ? *count : (ir_sum){0};
    ir_sum_add(&index, use.operand, 1, SUM_CAPACITY);
    const linear elements = value_of_sum(a, w, &index);
    return form_sum(region_start(a, call->op.type, whole), &elements, use.element_size);
}

static truth truth_of_difference(const linear *difference, relation asked)
{
    if (!is_number(difference))
        return TRUTH_UNKNOWN;
    const num by = difference->constant;
    return asked & (by < 0 ? REL_LT : by > 0 ? REL_GT : REL_EQ) ? TRUTH_TRUE : TRUTH_FALSE;
}

/* Invalid unless the OPERANDS that are numbers decide NODE's value. */
static linear fold(ir_node *node, const linear *operands)
{
    range values[MAX_ARITY];
    for (unsigned i = 0; i < node->arity; i++) {
        const range_type *type = node->operands[i]->op.type;
        values[i] =
            is_number(&operands[i]) ? irange_constant(type, operands[i].constant) : type->varying;
    }
    range result = op_fold(&node->op, values);
    return irange_is_constant(result) ? form_of_number(irange_low(result)) : no_form();
}

/* Whether the conversion NODE may lose the value that its operand's form stands for. */
static bool conversion_wraps(const ir_node *node, const linear *operand)
{
    const range_type *from = node->operands[0]->op.type, *to = node->op.type;
    if (to->precision < from->precision)
        return to->precision < WIDE_PRECISION;
    const bool is_plain = operand->count == 1 && !operand->constant &&
                          operand->terms[0].factor == 1 && operand->terms[0].name->op.type == from;
    return from->precision < WIDE_PRECISION && to->precision > from->precision && !is_plain;
}

static linear combine(ir_node *node, linear *operands)
{
    const opcode code = node->op.code;
    if (code == OP_CONVERT && conversion_wraps(node, operands))
        return no_form();
    for (unsigned i = 0; i < node->arity; i++)
        if (is_number(&operands[i]))
            operands[i].constant = as_signed(operands[i].constant, node->operands[i]->op.type);
    if (code == OP_MUL)
        return form_product(&operands[0], &operands[1]);
    if (code == OP_EXACT_DIV && is_number(&operands[1]) && operands[1].constant > 0)
        return form_divide(&operands[0], operands[1].constant) ? operands[0] : no_form();
    coefficients rule;
    if (!linear_coefficients(code, node, &rule) || node->op.type->precision == 1)
        return no_form();
    linear sum = form_of_number(rule.constant);
    for (unsigned i = 0; i < rule.count; i++)
        linear_add(&sum, &operands[i], rule.factors[i]);
    if (is_number(&sum))
        sum.constant = type_wrap(node->op.type, sum.constant);
    return sum;
}

/* Invalid unless the operation is linear or decided. */
static linear evaluate_operation(analysis *a, const witness *w, ir_node *node)
{
    if (!linear_takes_operation(node))
        return no_form();
    if (node->op.code == OP_CONVERT && node->op.type == node->operands[0]->op.type)
        return evaluate(a, w, node->operands[0]);
    linear operands[MAX_ARITY] = {0};
    unsigned numbers = 0, literals = 0;
    for (unsigned i = 0; i < node->arity; i++) {
        operands[i] = evaluate(a, w, node->operands[i]);
        numbers += is_number(&operands[i]);
        literals += node->operands[i]->kind == IR_CONSTANT;
    }
    if (numbers == node->arity)
        return fold(node, operands);
    if (node->op.code == OP_SELECT && is_number(&operands[0]))
        return operands[operands[0].constant ? 1 : 2];
    if (op_relation(node->op.code)) {
        const linear difference = form_sum(operands[0], &operands[1], -1);
        const truth holds = truth_of_difference(&difference, op_relation(node->op.code));
        return holds == TRUTH_UNKNOWN ? no_form() : form_of_number(holds == TRUTH_TRUE);
    }
    const linear folded = numbers > literals ? fold(node, operands) : no_form();
    return folded.invalid ? combine(node, operands) : folded;
}

const counter *counter_of(analysis *a, ir_node *phi)
{
    counter *found = map_get(&a->counters, phi->id);
    if (found)
        return found;
    found = ARENA_NEW(ir_arena(a->function), counter, 1);
    map_add(&a->counters, ir_arena(a->function), phi->id, found);
    unsigned entries = 0;
    bool is_regular = true;
    for (unsigned i = 0; i < phi->arity; i++) {
        if (!ir_is_back_edge(&phi->block->preds[i])) {
            found->first = entries++ ? NULL : phi->operands[i];
            continue;
        }
        linear step = evaluate(a, NULL, phi->operands[i]);
        linear_add_term(&step, phi, -1);
        is_regular &=
            is_number(&step) && step.constant && (!found->step || found->step == step.constant);
        found->step = step.constant;
    }
    if (!is_regular || !found->first)
        found->step = 0;
    return found;
}

static const ir_edge *way_into(const witness *w, const ir_block *join)
{
    const choice *made = choice_at(w, join);
    if (made || join->pred_count == 1)
        return made ? made->edge : join->preds;
    return w && w->only_ways ? w->only_ways[join->id] : NULL;
}

static linear evaluate_phi(analysis *a, const witness *w, ir_node *phi)
{
    const ir_edge *way = way_into(w, phi->block);
    if (way)
        return evaluate(a, w, phi->operands[ir_pred_index(way)]);
    const choice *made = choice_at(w, phi->block);
    const counter *counts = made ? counter_of(a, phi) : NULL;
    if (!counts || !counts->first)
        return no_form();
    const linear iteration = value_of_form(a, w, &made->value);
    if (!counts->step && !linear_is_zero(&iteration))
        return no_form();
    linear value = form_sum(evaluate(a, w, counts->first), &iteration, counts->step);
    if (is_number(&value))
        value.constant = type_wrap(phi->op.type, value.constant);
    return value;
}

/* Invalid if VALUE is to stand for itself. */
static linear evaluate_definition(analysis *a, const witness *w, ir_node *value)
{
    const bool is_pointer = value->op.type->kind == TYPE_POINTER;
    ir_path path;
    if (is_pointer && a->host->path_of_address(a->function, value, &path))
        return evaluate_path(a, w, &path, value->op.type);
    if (!ir_is_stable_name(value))
        return no_form();
    if (ir_definition(value)->kind == IR_PHI)
        return evaluate_phi(a, w, value);
    linear form = value->kind == IR_OPERATION            ? evaluate_operation(a, w, value)
                  : value->kind == IR_CALL && is_pointer ? evaluate_element(a, w, value)
                                                         : no_form();
    const ir_sum *origin = form.invalid ? origin_of(a, value) : NULL;
    if (!origin)
        return form;
    form = value_of_sum(a, w, origin);
    if (is_number(&form))
        form.constant = type_wrap(value->op.type, form.constant);
    return form;
}

static linear evaluate(analysis *a, const witness *w, ir_node *value)
{
    if (!linear_takes(value->op.type))
        return no_form();
    if (ir_is_number(value) || is_region(a, value))
        return form_of_name(value);
    if (w && !w->count && !w->only_ways)
        w = NULL;
    const linear *kept = !w && value->id ? map_get(&a->forms, value->id) : NULL;
    if (kept)
        return *kept;
    if (!a->depth)
        a->steps_left = MAX_STEPS;
    if (a->depth == MAX_DEPTH || (w && !a->steps_left))
        return form_of_name(value);
    a->steps_left -= w != NULL;
    a->depth++;
    const choice *made = choice_of(w, value);
    linear form = made ? value_of_form(a, w, &made->value) : evaluate_definition(a, w, value);
    a->depth--;
    if (form.invalid)
        form = form_of_name(value);
    if (!w && value->id)
        map_add_once(&a->forms, ir_arena(a->function), value->id,
                     ARENA_COPY(ir_arena(a->function), &form));
    return form;
}

linear value_of(analysis *a, const witness *w, ir_node *value)
{
    return value ? evaluate(a, w, value) : no_form();
}

linear value_of_form(analysis *a, const witness *w, const linear *form)
{
    linear total = form->invalid ? no_form() : form_of_number(form->constant);
    for (const term *t = form->terms; t < form->terms + form->count; t++) {
        const linear part = evaluate(a, w, t->name);
        linear_add(&total, &part, t->factor);
    }
    return total;
}

truth compare_values(analysis *a, const witness *w, ir_node *left, relation asked, ir_node *right)
{
    const linear subtrahend = evaluate(a, w, right);
    const linear difference = form_sum(evaluate(a, w, left), &subtrahend, -1);
    return truth_of_difference(&difference, asked);
}

/* Also true once the steps have run out. */
static bool depends(analysis *a, const witness *w, ir_node *value, unsigned *steps_left)
{
    if (!value || !ir_is_stable_name(value) || is_region(a, value))
        return false;
    if (!*steps_left || choice_of(w, value))
        return true;
    --*steps_left;
    if (ir_definition(value)->kind == IR_PHI) {
        if (choice_at(w, value->block))
            return true;
        if (ir_heads_loop(value->block))
            return depends(a, w, counter_of(a, value)->first, steps_left);
        /* A flag depends on the test that sets it. */
        const ir_node *test = ir_read(value->block->dominator)->branch;
        for (unsigned i = 0; test && i < test->arity; i++)
            if (depends(a, w, test->operands[i], steps_left))
                return true;
    }
    const ir_sum *origin = origin_of(a, value);
    if (origin)
        return origin->count && depends(a, w, origin->addends[0].value, steps_left);
    /* That a copy or an allocation succeeds says nothing about its size. */
    unsigned sizes[2];
    if (value->kind == IR_CALL &&
        (buffer_function_of(a, value) || a->function->guesses->size_arguments(value, sizes)))
        return false;
    for (unsigned i = 0; i < value->operand_count; i++)
        if (depends(a, w, value->operands[i], steps_left))
            return true;
    ir_path paths[MAX_PATHS];
    return (value->kind == IR_LOAD || value->kind == IR_OPAQUE) &&
           a->host->paths_in(value, paths) && depends(a, w, paths[0].pointer, steps_left);
}

bool depends_on_witness(analysis *a, const witness *w, ir_node *value)
{
    unsigned steps_left = DEPENDENCE_STEPS;
    return w->count && depends(a, w, value, &steps_left);
}

ir_node *base_of(const linear *form)
{
    ir_node *base = NULL;
    for (const term *t = form->terms; !form->invalid && t < form->terms + form->count; t++) {
        if (t->name->op.type->kind != TYPE_POINTER)
            continue;
        if (base || t->factor != 1)
            return NULL;
        base = t->name;
    }
    return base;
}

bool extent_of(analysis *a, const witness *w, ir_node *base, extent *found)
{
    if (is_region(a, base)) {
        const region *known = (const region *)base;
        *found = (extent){known->kind, known->array, value_of_sum(a, w, &known->size), NULL};
        return known->size.count || known->size.constant != SIZE_UNKNOWN;
    }
    unsigned which[2];
    const unsigned count =
        base->kind == IR_CALL ? a->function->guesses->size_arguments(base, which) : 0;
    if (!count)
        return false;
    *found = (extent){.kind = EXTENT_BLOCK, .size = form_of_number(1), .maker = base};
    for (unsigned i = 0; i < count; i++) {
        const linear factor = value_of(a, w, base->operands[which[i]]);
        found->size = form_product(&found->size, &factor);
    }
    return !found->size.invalid;
}
