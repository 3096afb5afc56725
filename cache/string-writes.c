/* A string's length from the statements before it, by a walk back through the states of memory.

   A write counts only if its address has the string's own base, or if it is a call that is handed
   that base or can see the object.  Aliases are ignored, as the programmer's guards ignore them. */
#include "cache/admitted.h"
#include "cache/copies.h"
#include "cache/printf.h"
#include "ir/order.h"
#include "ir/program.h"

enum { MAX_STATES = 200, MEASURES_PER_STATE = 8 };
/* A greater bound on a length is a type's. */
enum { LONGEST_STRING = INT32_MAX / 2 };

typedef struct open_loop {
    const ir_block *header;
    const struct open_loop *outer;
} open_loop;

typedef struct write_search {
    range_query *query;
    const address *start;
    unsigned depth, steps_left;
    /* While a back edge is being checked, on which names do not have their present values. */
    const open_loop *loops;
} write_search;

/* A string that begins SHIFT bytes after the start, with memory in STATE at POINT. */
typedef struct moment {
    memory_state state;
    ir_point point;
    num shift;
} moment;

/* What a statement writes: at OFFSET from the string, at most SIZE bytes, of which the first TEXT
   are not zero.  A nul follows those if IS_TERMINATED, and zeros fill the rest if IS_PADDED. */
typedef struct string_write {
    interval offset, size;
    linear distance;
    string_facts text;
    bool is_terminated, is_padded;
    const char *bytes;
} string_write;

static string_facts length_at(write_search *s, moment now);

static const struct ir_memory_reader *memory_reader(moment now)
{
    return now.point.block->function->memory;
}

static string_facts length_before(write_search *s, moment now, num further)
{
    now.state = memory_reader(now)->previous_state(now.state, 0);
    now.shift += further;
    return length_at(s, now);
}

static interval values_of(viewpoint at, ir_node *value)
{
    range values = value ? query_at(at.query, value, at.point) : NULL;
    if (!values || range_is_empty(values) || values->type->kind == TYPE_FLOAT)
        return (interval){0, UNBOUNDED};
    return (interval){irange_low(values),
                      irange_high(values) >= LONGEST_STRING ? UNBOUNDED : irange_high(values)};
}

static string_facts string_between(interval bounds)
{
    string_facts facts = string_of_length(
        length_clamp(length_unknown(), num_max(bounds.low, 0), UNBOUNDED), STRING_WRITTEN);
    if (bounds.high < UNBOUNDED)
        facts = string_of_length(length_between(facts.length.least, num_max(bounds.high, 0)),
                                 STRING_WRITTEN);
    return facts;
}

static string_facts string_sum(string_facts a, string_facts b)
{
    a.length = length_sum(a.length, b.length);
    linear_add(&a.exact, &b.exact, 1);
    return a;
}

static string_facts string_cut(string_facts facts, interval limit)
{
    if (facts.length.most <= limit.low)
        return facts;
    facts.length = length_clamp(facts.length, 0, limit.high);
    facts.length.least = num_min(facts.length.least, num_max(limit.low, 0));
    facts.length.wary = facts.length.most < UNBOUNDED ? facts.length.most : facts.length.wary;
    return string_of_length(facts.length, facts.origin);
}

static bool distance_to(const write_search *s, moment now, const address *other, linear *distance)
{
    *distance = form_sum(other->offset, &s->start->offset, -1);
    linear_add_constant(distance, now.shift, -1);
    /* Equal text need not mean equal places in another round of a loop. */
    distance->invalid |= s->loops && (other->offset.count || s->start->offset.count);
    return address_shares_base(other, s->start);
}

static bool find_measure(const write_search *s, moment now, string_facts *facts)
{
    viewpoint at = {s->query, now.point};
    ir_node *calls[MEASURES_PER_STATE], *last = NULL;
    unsigned count = text_reader(at)->measures_in(now.state, calls, MEASURES_PER_STATE);
    interval bounds = {0, UNBOUNDED};
    for (unsigned i = 0; i < count; i++) {
        ir_node *call = ir_definition(calls[i]);
        if (call->kind != IR_CALL || !ir_has_run(call, now.point) || !call->operands[0])
            continue;
        address measured;
        linear distance;
        address_of_pointer(at, call->operands[0], &measured);
        if (!distance_to(s, now, &measured, &distance) || distance.invalid || distance.count)
            continue;
        interval found = values_of(at, call);
        /* strnlen has measured the string only if it stopped short of its limit. */
        if (distance.constant > 0 || found.low < -distance.constant ||
            (call->arity > 1 && found.high >= values_of(at, call->operands[1]).low))
            continue;
        bounds.low = num_max(bounds.low, found.low + distance.constant);
        if (found.high < UNBOUNDED)
            bounds.high = num_min(bounds.high, found.high + distance.constant);
        if (!last || ir_has_run(last, ir_before(call))) {
            last = call;
            facts->exact = form_sum(form_of_value(at, call), &distance, 1);
        }
    }
    facts->length = string_between(bounds).length;
    facts->origin = STRING_MEASURED;
    facts->source = last;
    facts->is_unterminated = false;
    return last;
}

static void describe_store(viewpoint at, const ir_node *store, int64_t size, string_write *write)
{
    write->size = (interval){size, size};
    write->bytes = text_reader(at)->stored_bytes(store);
    ir_node *value = store->operands[0];
    if (write->bytes || size != 1 || !value || value->op.type->kind != TYPE_INTEGER)
        return;
    range values = query_at(at.query, value, at.point);
    if (!irange_contains(values, 0))
        write->text = string_between(write->size);
    else if (irange_is_constant(values))
        write->bytes = "";
}

static void describe_copy(const write_search *s, const ir_node *call, copy_kind kind,
                          string_write *write)
{
    viewpoint at = viewpoint_before(s->query, call);
    bool is_counted = kind != COPY_STRING && kind != COPY_APPEND;
    ir_node *limit = is_counted ? call->operands[kind == COPY_LINE ? 1 : 2] : NULL;
    interval count = is_counted ? values_of(at, limit) : (interval){UNBOUNDED, UNBOUNDED};
    write->size = count;
    if (kind == COPY_LINE) {
        write->text = string_between((interval){0, count.high - (count.high < UNBOUNDED)});
        write->is_terminated = true;
    } else if (kind == COPY_FILL) {
        interval byte = values_of(at, call->operands[1]);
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
    printf_output output;
    write->text = string_unknown();
    if (printf_measure(s->query, call, signature, s->depth, &output))
        write->text = string_of_length(output.total, STRING_WRITTEN);
    if (signature->bound != NO_ARGUMENT) {
        interval size =
            values_of(viewpoint_before(s->query, call), call->operands[signature->bound]);
        size.high -= size.high < UNBOUNDED;
        write->text = string_cut(write->text, (interval){size.low - 1, num_max(size.high, 0)});
    }
    write->size = (interval){write->text.length.least + 1, write->text.length.most + 1};
    write->is_terminated = true;
}

/* Turns constant bytes into a text, leaving out those that lie before the string. */
static void read_bytes(string_write *write)
{
    num skipped = write->offset.low == write->offset.high ? num_max(-write->offset.low, 0) : 0;
    const char *bytes = write->bytes + skipped;
    size_t size = (size_t)(write->size.low - skipped);
    const char *nul = memchr(bytes, 0, size);
    num length = nul ? nul - bytes : (num)size;
    write->text = string_between((interval){length, length});
    write->is_terminated = nul;
    write->offset = (interval){write->offset.low + skipped, write->offset.high + skipped};
    write->size = (interval){size, size};
}

static string_facts after_write(write_search *s, moment now, string_write *write)
{
    if (write->bytes)
        read_bytes(write);
    interval offset = write->offset;
    text_length text = write->text.length;
    bool is_fixed = offset.low == offset.high;
    if (write->is_terminated && is_fixed && offset.low <= 0) {
        if (text.least >= -offset.low)
            return string_sum(write->text, string_of_length(length_between(offset.low, offset.low),
                                                            STRING_WRITTEN));
        bool is_padding =
            write->is_padded && text.most <= -offset.low && write->size.low > -offset.low;
        return is_padding ? string_between((interval){0, 0}) : string_unknown();
    }
    if (offset.low < 0 && !(write->is_terminated && offset.high >= UNBOUNDED))
        return string_unknown();

    string_facts before = length_before(s, now, 0);
    if (before.length.most < offset.low)
        return before;
    num end = offset.high + (write->is_terminated ? text.most : write->size.high);
    num least = before.length.least >= offset.high ? offset.low + text.least
                                                   : num_min(before.length.least, offset.low);
    if (write->is_terminated) {
        bool only_cuts = !text.most && before.length.most < end;
        string_facts after = only_cuts ? before : string_between((interval){0, end});
        after.length.least = num_max(least, 0);
        after.length.likely = num_max(after.length.likely, after.length.least);
        after.length.wary = num_max(after.length.wary, after.length.least);
        return string_of_length(after.length, STRING_WRITTEN);
    }
    if (end >= UNBOUNDED)
        return string_between((interval){least, UNBOUNDED});
    /* The string ends no later than the one that began just beyond the write. */
    string_facts rest = length_before(s, now, end);
    if (is_fixed && least == end)
        return string_sum(rest, string_between((interval){end, end}));
    return string_between((interval){least, end + rest.length.most});
}

typedef enum { EFFECT_NONE, EFFECT_KNOWN, EFFECT_UNKNOWN } effect;

static bool is_in_other_part(const write_search *s, viewpoint at, const address *other)
{
    const address *start = s->start;
    if (start->part_size == SIZE_UNKNOWN || other->part_size == SIZE_UNKNOWN || s->loops)
        return false;
    linear apart = form_sum(other->part_start, &start->part_start, -1);
    interval bounds = offset_bounds(at, &apart);
    return bounds.low >= start->part_size || bounds.high <= -other->part_size;
}

/* Whether POINTER, which may be null, leads to the string. */
static bool leads_here(const write_search *s, viewpoint at, ir_node *pointer, address *target)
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
        if (text_reader(at)->may_write_through(call, i) &&
            leads_here(s, at, call->operands[i], &target))
            return EFFECT_UNKNOWN;
    const ir_node *root = s->start->root;
    bool is_shared = root ? root->kind == IR_LOAD : s->start->object.kind == OBJECT_STATIC;
    return is_shared && !call->block->function->calls->callee_of(call).library_name ? EFFECT_UNKNOWN
                                                                                    : EFFECT_NONE;
}

static effect effect_of(const write_search *s, moment now, const ir_node *writer,
                        string_write *write)
{
    viewpoint at = viewpoint_before(s->query, writer);
    address target;
    printf_signature signature;
    copy_kind kind = writer->kind == IR_CALL ? copy_kind_of(writer) : COPY_NONE;
    *write = (string_write){.text = string_between((interval){0, 0})};
    if (writer->kind == IR_STORE) {
        /* Once the address has been stored, anything may write through it. */
        if (leads_here(s, at, writer->operands[0], &target))
            return EFFECT_UNKNOWN;
        int64_t size = address_of_access(at, writer, &target);
        if (size == SIZE_UNKNOWN)
            return EFFECT_UNKNOWN;
        if (!address_shares_base(&target, s->start) || is_in_other_part(s, at, &target))
            return EFFECT_NONE;
        describe_store(at, writer, size, write);
    } else if (writer->kind != IR_CALL || writer == s->start->root) {
        return EFFECT_UNKNOWN;
    } else if (kind == COPY_NONE && !printf_signature_of(writer, &signature)) {
        return effect_of_unknown_call(s, at, writer);
    } else if ((kind == COPY_NONE && signature.destination == NO_ARGUMENT) ||
               !leads_here(s, at, writer->operands[0], &target)) {
        return EFFECT_NONE;
    } else {
        if (s->loops)
            return EFFECT_UNKNOWN;
        if (kind == COPY_NONE)
            describe_printf(s, writer, &signature, write);
        else
            describe_copy(s, writer, kind, write);
    }
    distance_to(s, now, &target, &write->distance);
    write->offset = offset_bounds(at, &write->distance);
    if (write->offset.high + write->size.high <= 0)
        return EFFECT_NONE;
    return s->loops ? EFFECT_UNKNOWN : EFFECT_KNOWN;
}

/* Whether CALL is handed the string, and leaves it no longer than some bound. */
static bool find_admitted(const write_search *s, moment now, ir_node *call, string_facts *facts)
{
    viewpoint at = viewpoint_before(s->query, call);
    for (unsigned i = 0; call->kind == IR_CALL && i < call->arity; i++) {
        address passed;
        linear distance;
        if (!leads_here(s, at, call->operands[i], &passed) ||
            !distance_to(s, now, &passed, &distance) || distance.invalid || distance.count ||
            distance.constant)
            continue;
        range lengths = admitted_length(s->query, call, i, now.point);
        if (lengths && !range_is_empty(lengths) && irange_high(lengths) < LONGEST_STRING) {
            *facts = string_between((interval){irange_low(lengths), irange_high(lengths)});
            facts->origin = call->op.type ? STRING_MEASURED : STRING_WRITTEN;
            facts->source = call;
            return true;
        }
    }
    return false;
}

static string_facts length_at_join(write_search *s, moment now)
{
    const ir_block *block = ir_read(now.state.block);
    for (const open_loop *loop = s->loops; loop; loop = loop->outer)
        if (loop->header == block)
            return string_none();
    const open_loop this_loop = {block, s->loops};
    string_facts all = string_none();
    for (unsigned i = 0; i < block->pred_count; i++) {
        const ir_edge *edge = &block->preds[i];
        s->loops = ir_is_back_edge(edge) ? &this_loop : this_loop.outer;
        moment earlier = {memory_reader(now)->previous_state(now.state, i), ir_along(edge),
                          now.shift};
        all = string_union(all, length_at(s, earlier));
    }
    s->loops = this_loop.outer;
    return all;
}

/* Looks for a call of strlen before the join, if nothing on the ways through it writes there. */
static string_facts length_across_join(write_search *s, moment now)
{
    string_facts facts = length_at_join(s, now);
    if (facts.origin == STRING_MEASURED && !facts.exact.invalid &&
        ir_has_run(facts.source, now.point)) {
        interval bounds = form_bounds((viewpoint){s->query, now.point}, &facts.exact);
        if (bounds.high >= LONGEST_STRING)
            bounds.high = UNBOUNDED;
        facts.length = string_between(bounds).length;
    }
    return facts;
}

static string_facts length_at(write_search *s, moment now)
{
    for (; s->steps_left; now.state = memory_reader(now)->previous_state(now.state, 0)) {
        s->steps_left--;
        string_facts facts;
        if (!s->loops && find_measure(s, now, &facts))
            return facts;
        if (now.state.kind != STATE_WRITTEN)
            return now.state.kind == STATE_JOINED ? length_across_join(s, now) : string_unknown();
        ir_node *writer = now.point.block->function->text->writer_of(now.state);
        if (writer && !s->loops && find_admitted(s, now, writer, &facts))
            return facts;
        string_write write;
        /* A call that is read as a copy of an earlier one has no effect. */
        effect found = writer && writer->kind != IR_OPERATION ? effect_of(s, now, writer, &write)
                                                              : EFFECT_NONE;
        if (found == EFFECT_UNKNOWN)
            break;
        if (found == EFFECT_KNOWN) {
            facts = after_write(s, now, &write);
            facts.origin = STRING_WRITTEN;
            facts.source = writer;
            facts.is_unterminated = false;
            return facts;
        }
    }
    return string_unknown();
}

string_facts string_from_writes(range_query *query, const ir_node *call, const address *start,
                                unsigned depth)
{
    write_search s = {query, start, depth, MAX_STATES >> (STRING_DEPTH - 1 - depth), NULL};
    memory_state state = call->block->function->memory->state_before(call);
    return length_at(&s, (moment){state, ir_before(call), 0});
}
