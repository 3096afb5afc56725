/* A string's length from the statements before it, by a walk back through the memory states. */
#include "ir/order.h"
#include "passes/warnings/guesses/admitted.h"
#include "passes/warnings/guesses/constants.h"
#include "passes/warnings/guesses/copies.h"
#include "passes/warnings/guesses/string-effects.h"

enum { MAX_STATES = 200, MEASURES_PER_STATE = 8 };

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

static bool find_measure(const write_search *s, moment now, string_facts *facts)
{
    viewpoint at = {s->query, now.point};
    ir_node *calls[MEASURES_PER_STATE], *last = NULL;
    unsigned count = guess_reader(at)->measures_in(now.state, calls, MEASURES_PER_STATE);
    interval bounds = {0, UNBOUNDED};
    for (unsigned i = 0; i < count; i++) {
        ir_node *call = ir_definition(calls[i]);
        if (call->kind != IR_CALL || !ir_has_run(call, now.point) || !call->operands[0])
            continue;
        address measured;
        linear distance;
        address_of_pointer(at, call->operands[0], &measured);
        if (!string_distance(s, now, &measured, &distance) || distance.invalid || distance.count)
            continue;
        interval found = count_bounds(at, call);
        /* strnlen gives the string's length only if its result is below its limit. */
        if (distance.constant > 0 || found.low < -distance.constant ||
            (call->arity > 1 && found.high >= count_bounds(at, call->operands[1]).low))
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
    facts->unterminated = 0;
    facts->is_fresh_copy = false;
    return last;
}

/* Sets WRITE's text from its constant bytes, leaving out those that lie before the string. */
static void read_bytes(string_write *write)
{
    num skipped = write->offset.low == write->offset.high ? num_max(-write->offset.low, 0) : 0;
    num size = write->size.low - skipped;
    num length = find_nul(write->bytes, (int64_t)skipped, (int64_t)write->size.low, 1) - skipped;
    write->text = string_between((interval){length, length});
    write->is_terminated = length < size;
    write->offset = (interval){write->offset.low + skipped, write->offset.high + skipped};
    write->size = (interval){size, size};
}

static string_facts after_write(write_search *s, moment now, string_write *write)
{
    if (write->bytes.start)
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

/* What the admissions of CALL, which is passed the string as ARGUMENT, say of it. */
static string_facts admitted_string(write_search *s, moment now, ir_node *call, unsigned argument)
{
    range lengths = admitted_length(s->query, call, ADMITS_LENGTH, argument, now.point);
    if (lengths && !range_is_empty(lengths) &&
        !is_type_sized(call->block->function, irange_high(lengths))) {
        string_facts facts = string_between(irange_hull(lengths));
        facts.origin = call->op.type ? STRING_MEASURED : STRING_WRITTEN;
        return facts;
    }
    lengths = admitted_length(s->query, call, ADMITS_GROWTH, argument, now.point);
    if (lengths && !range_is_empty(lengths)) {
        /* The callee may also have written over what was there. */
        num most = irange_high(lengths) + length_before(s, now, 0).length.most;
        return string_between((interval){irange_low(lengths), most});
    }
    lengths = admitted_length(s->query, call, ADMITS_COPY, argument, now.point);
    if (!lengths || range_is_empty(lengths))
        return string_none();
    string_facts copy = string_between((interval){irange_low(lengths), UNBOUNDED});
    copy.is_fresh_copy = true;
    return copy;
}

/* Whether CALL is passed the string, and its admissions tell something of the length. */
static bool find_admitted(write_search *s, moment now, ir_node *call, string_facts *facts)
{
    viewpoint at = viewpoint_before(s->query, call);
    for (unsigned i = 0; call->kind == IR_CALL && i < call->arity; i++) {
        address passed;
        linear distance;
        if (!string_is_reached(s, at, call->operands[i], &passed) ||
            !string_distance(s, now, &passed, &distance) || !linear_is_zero(&distance))
            continue;
        *facts = admitted_string(s, now, call, i);
        facts->source = call;
        if (!string_is_none(facts))
            return true;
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

/* If one strlen above the join gives the length on every path, uses its range here, after any tests
   of it. */
static string_facts length_across_join(write_search *s, moment now)
{
    string_facts facts = length_at_join(s, now);
    if (facts.origin == STRING_MEASURED && !facts.exact.invalid &&
        ir_has_run(facts.source, now.point)) {
        viewpoint at = {s->query, now.point};
        interval bounds = {form_bounds(at, &facts.exact).low,
                           evident_bounds(at, &facts.exact).high};
        facts.length = string_between(bounds).length;
    }
    return facts;
}

static string_facts length_on_entry(const write_search *s, moment now)
{
    return string_starts_empty(s) && !now.shift && linear_is_zero(&s->start->offset)
               ? string_of_length(length_between(0, 0), STRING_UNKNOWN)
               : string_unknown();
}

static string_facts length_at(write_search *s, moment now)
{
    bool is_fresh = true;
    for (; s->steps_left; now.state = memory_reader(now)->previous_state(now.state, 0)) {
        s->steps_left--;
        string_facts facts;
        if (!s->loops && !string_starts_empty(s) && find_measure(s, now, &facts))
            return facts;
        if (now.state.kind != STATE_WRITTEN)
            return now.state.kind == STATE_JOINED ? length_across_join(s, now)
                                                  : length_on_entry(s, now);
        ir_node *writer = now.point.block->function->guesses->writer_of(now.state);
        if (writer && !s->loops && find_admitted(s, now, writer, &facts))
            return facts;
        string_write write;
        /* A call that the view shows as a copy of an earlier one (plugin/warnings/repeats.h) writes
           nothing. */
        effect found = writer && writer->kind != IR_OPERATION
                           ? string_effect(s, now, writer, &write)
                           : EFFECT_NONE;
        if (found == EFFECT_UNKNOWN)
            break;
        if (found == EFFECT_KNOWN) {
            facts = after_write(s, now, &write);
            facts.origin = STRING_WRITTEN;
            facts.source = writer;
            facts.unterminated = 0;
            facts.is_fresh_copy = is_fresh && writer->kind == IR_CALL &&
                                  copy_kind_of(writer) == COPY_STRING &&
                                  linear_is_zero(&write.distance);
            return facts;
        }
        is_fresh &= !writer || writer->kind != IR_CALL;
    }
    return string_unknown();
}

string_facts string_from_writes(range_query *query, const ir_node *call, const address *start,
                                unsigned depth, unsigned *steps_left)
{
    unsigned steps = (unsigned)num_min(MAX_STATES >> (STRING_DEPTH - 1 - depth), *steps_left);
    write_search s = {query, start, depth, steps, NULL};
    memory_state state = call->block->function->memory->state_before(call);
    string_facts facts = length_at(&s, (moment){state, ir_before(call), 0});
    *steps_left -= steps - s.steps_left;
    return facts;
}
