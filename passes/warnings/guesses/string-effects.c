#include "passes/warnings/guesses/string-effects.h"

#include "ir/program.h"
#include "passes/warnings/guesses/copies.h"
#include "passes/warnings/guesses/output.h"

string_facts string_between(interval bounds)
{
    string_facts facts = string_of_length(
        length_clamp(length_unknown(), num_max(bounds.low, 0), UNBOUNDED), STRING_WRITTEN);
    if (bounds.high < UNBOUNDED)
        facts = string_of_length(length_between(facts.length.least, num_max(bounds.high, 0)),
                                 STRING_WRITTEN);
    return facts;
}

string_facts string_sum(string_facts a, string_facts b)
{
    a.length = length_sum(a.length, b.length);
    linear_add(&a.exact, &b.exact, 1);
    return a;
}

static string_facts string_cut(string_facts facts, interval limit)
{
    if (facts.length.most <= limit.low)
        return facts;
    /* Like a precision, a limit suggests that some strings of unknown length reach it. */
    if (facts.length.most >= UNBOUNDED && limit.high < UNBOUNDED)
        facts.length.likely = UNBOUNDED;
    facts.length = length_clamp(facts.length, 0, limit.high);
    facts.length.least = num_min(facts.length.least, num_max(limit.low, 0));
    facts.length.wary = facts.length.most < UNBOUNDED ? facts.length.most : facts.length.wary;
    return string_of_length(facts.length, facts.origin);
}

bool string_distance(const write_search *s, moment now, const address *other, linear *distance)
{
    *distance = form_sum(other->offset, &s->start->offset, -1);
    linear_add_constant(distance, now.shift, -1);
    /* The same variable offset may be another place in another iteration. */
    distance->invalid |= s->loops && (other->offset.count || s->start->offset.count);
    return address_shares_base(other, s->start);
}

static void describe_store(viewpoint at, const ir_node *store, int64_t size, string_write *write)
{
    write->size = (interval){size, size};
    write->bytes = guess_reader(at)->stored_bytes(store);
    ir_node *value = store->operands[0];
    if (write->bytes.start || size != 1 || !value || value->op.type->kind != TYPE_INTEGER)
        return;
    range values = query_at(at.query, value, at.point);
    if (!irange_contains(values, 0))
        write->text = string_between(write->size);
    else if (irange_is_constant(values))
        write->bytes = (ir_bytes){"", 0};
}

static void describe_copy(const write_search *s, const ir_node *call, copy_kind kind,
                          string_write *write)
{
    viewpoint at = viewpoint_before(s->query, call);
    bool is_counted = kind != COPY_STRING && kind != COPY_APPEND;
    ir_node *limit =
        is_counted ? call->operands[kind == COPY_LINE || kind == COPY_TIME ? 1 : 2] : NULL;
    interval count = is_counted ? count_bounds(at, limit) : (interval){UNBOUNDED, UNBOUNDED};
    write->size = count;
    if (kind == COPY_LINE || kind == COPY_TIME) {
        const char *format = kind == COPY_TIME ? strings_constant(s->query, call, 2) : NULL;
        text_length text = format ? format_time_length(format) : length_unknown();
        interval room = {count.low - 1, num_max(count.high - (count.high < UNBOUNDED), 0)};
        write->text = string_cut(string_of_length(text, STRING_WRITTEN), room);
        write->is_terminated = true;
    } else if (kind == COPY_FILL) {
        interval byte = irange_hull_or_type(query_at(at.query, call->operands[1], at.point));
        write->is_terminated = write->is_padded = !byte.low && !byte.high && count.low > 0;
        if (byte.low > 0 && byte.high <= UINT8_MAX)
            write->text = string_between(count);
    } else if (kind == COPY_APPEND || kind == COPY_APPEND_SOME) {
        string_facts added = strings_measure(s->query, call, call->operands[1], false, s->depth);
        write->text =
            string_sum(strings_measure(s->query, call, call->operands[0], false, s->depth),
                       string_cut(added, count));
        write->size.high = UNBOUNDED;
        write->is_terminated = true;
    } else {
        string_facts source = strings_measure(s->query, call, call->operands[1], false, s->depth);
        linear spare = form_sum(form_of_value(at, limit), &source.exact, -1);
        write->is_terminated = kind == COPY_STRING || source.length.most < count.low ||
                               form_bounds(at, &spare).low > 0;
        write->is_padded = kind == COPY_PADDED;
        write->text = write->is_terminated ? source : string_cut(source, count);
        if (kind == COPY_STRING)
            write->size = (interval){source.length.least + 1, source.length.most + 1};
    }
}

static void describe_printf(const write_search *s, const ir_node *call,
                            const printf_signature *signature, string_write *write)
{
    write->text = output_string(s->query, call, signature, s->depth);
    if (signature->bound != NO_ARGUMENT) {
        interval size =
            count_bounds(viewpoint_before(s->query, call), call->operands[signature->bound]);
        size.high -= size.high < UNBOUNDED;
        write->text = string_cut(write->text, (interval){size.low - 1, num_max(size.high, 0)});
    }
    write->size = (interval){write->text.length.least + 1, write->text.length.most + 1};
    write->is_terminated = true;
}

static bool is_in_other_part(const write_search *s, viewpoint at, const address *other)
{
    const address *start = s->start;
    if (start->part_size == SIZE_UNKNOWN || other->part_size == SIZE_UNKNOWN || s->loops)
        return false;
    linear apart = form_sum(other->part_start, &start->part_start, -1);
    interval bounds = offset_bounds(at, &apart);
    return bounds.low >= start->part_size || bounds.high <= -other->part_size;
}

bool string_is_reached(const write_search *s, viewpoint at, ir_node *pointer, address *target)
{
    if (!pointer || pointer->op.type->kind != TYPE_POINTER)
        return false;
    address_of_pointer(at, pointer, target);
    return address_shares_base(target, s->start) && !is_in_other_part(s, at, target);
}

static effect effect_of_unknown_call(const write_search *s, viewpoint at, const ir_node *call)
{
    address target;
    for (unsigned i = 0; i < call->arity; i++)
        if (guess_reader(at)->may_write_through(call, i) &&
            string_is_reached(s, at, call->operands[i], &target))
            return EFFECT_UNKNOWN;
    const ir_node *root = s->start->root;
    ir_function *function = call->block->function;
    const ir_object *object = &s->start->object;
    if (function->calls->callee_of(call).library_name)
        return EFFECT_NONE;
    bool is_shared =
        root ? root->kind == IR_LOAD
             : object->kind == OBJECT_STATIC && !function->guesses->is_own(function, object);
    return is_shared ? EFFECT_UNKNOWN : EFFECT_NONE;
}

/* The engine's range for the strlen in `s + strlen(s)` does not suppose that s starts out empty. */
static void measure_offset_again(const write_search *s, string_write *write)
{
    const linear *distance = &write->distance;
    if (distance->invalid || distance->count != 1 || distance->terms[0].factor != 1)
        return;
    const ir_node *call = ir_definition(distance->terms[0].name);
    if (call->kind != IR_CALL || !strings_is_strlen(call))
        return;
    text_length length = strings_measure(s->query, call, call->operands[0], false, s->depth).length;
    write->offset = (interval){length.least + distance->constant, length.most + distance->constant};
}

effect string_effect(const write_search *s, moment now, const ir_node *writer, string_write *write)
{
    viewpoint at = viewpoint_before(s->query, writer);
    address target;
    printf_signature signature;
    copy_kind kind = writer->kind == IR_CALL ? copy_kind_of(writer) : COPY_NONE;
    *write = (string_write){.text = string_between((interval){0, 0})};
    if (writer->kind == IR_STORE) {
        /* Once the address has been stored, anything may write through it. */
        if (string_is_reached(s, at, writer->operands[0], &target))
            return EFFECT_UNKNOWN;
        int64_t size = address_of_access(at, writer, &target);
        if (size == SIZE_UNKNOWN)
            return EFFECT_UNKNOWN;
        if (!address_shares_base(&target, s->start) || is_in_other_part(s, at, &target))
            return EFFECT_NONE;
        describe_store(at, writer, size, write);
    } else if (writer->kind != IR_CALL || writer == s->start->root) {
        return EFFECT_UNKNOWN;
    } else if (kind == COPY_NONE && !output_signature_of(writer, &signature)) {
        return effect_of_unknown_call(s, at, writer);
    } else if ((kind == COPY_NONE && signature.destination == NO_ARGUMENT) ||
               !string_is_reached(s, at, writer->operands[0], &target)) {
        return EFFECT_NONE;
    } else {
        if (s->loops)
            return EFFECT_UNKNOWN;
        if (kind == COPY_NONE)
            describe_printf(s, writer, &signature, write);
        else
            describe_copy(s, writer, kind, write);
    }
    string_distance(s, now, &target, &write->distance);
    write->offset = offset_bounds(at, &write->distance);
    if (write->offset.high + write->size.high <= 0)
        return EFFECT_NONE;
    write->offset.high = evident_bounds(at, &write->distance).high;
    if (string_starts_empty(s))
        measure_offset_again(s, write);
    return s->loops ? EFFECT_UNKNOWN : EFFECT_KNOWN;
}
