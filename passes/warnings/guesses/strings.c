#include "passes/warnings/guesses/strings.h"

#include "gori/cases.h"
#include "ir/order.h"
#include "ir/program.h"
#include "passes/warnings/guesses/constants.h"
#include "passes/warnings/guesses/evidence.h"
#include "passes/warnings/guesses/private-arrays.h"

/* Pointers looked at for one string, and memory states visited for all of them together. */
enum { MAX_CHOICES = 64, MAX_STEPS = 800 };

typedef struct string_query {
    const ir_node *call;
    unsigned character_size, depth, choices_left, steps_left;
} string_query;

string_facts string_union(string_facts a, string_facts b)
{
    if (string_is_none(&a) || string_is_none(&b))
        return string_is_none(&a) ? b : a;
    string_facts both = b.length.likely > a.length.likely ? b : a;
    both.length = length_union(a.length, b.length);
    both.exact.invalid =
        !linear_is_parallel(&a.exact, &b.exact, 1) || a.exact.constant != b.exact.constant;
    both.is_fresh_copy = (a.is_fresh_copy || a.length.most < UNBOUNDED) &&
                         (b.is_fresh_copy || b.length.most < UNBOUNDED);
    both.unterminated = !a.unterminated || (b.unterminated && b.unterminated < a.unterminated)
                            ? b.unterminated
                            : a.unterminated;
    return both;
}

static string_facts at_pointer(string_query *q, viewpoint at, ir_node *pointer,
                               const linear *shift);

static string_facts in_table(string_query *q, viewpoint at, const ir_node *load,
                             const linear *shift)
{
    table_strings found;
    if (!strings_in_table(at, load, shift, q->character_size, &found))
        return string_unknown();
    string_facts facts =
        found.is_complete ? found.constants : string_union(found.constants, string_unknown());
    for (unsigned i = 0; i < found.other_count; i++) {
        q->choices_left++;
        facts = string_union(facts, at_pointer(q, at, found.others[i], shift));
    }
    return facts;
}

static string_facts in_choice(string_query *q, viewpoint at, const ir_node *phi,
                              const linear *shift)
{
    if (ir_heads_loop(phi->block))
        return string_unknown();
    string_facts facts = string_none();
    for (unsigned i = 0; i < phi->arity; i++) {
        ir_edge *edge = &phi->block->preds[i];
        if (cases_allow_edge(at.query, edge, at.point))
            facts = string_union(facts, at_pointer(q, (viewpoint){at.query, ir_along(edge)},
                                                   phi->operands[i], shift));
    }
    return facts;
}

static string_facts by_contents(string_query *q, viewpoint at, const address *start)
{
    if (!start->root)
        return start->object.kind == OBJECT_CONSTANT
                   ? string_in_constant(at, start, q->character_size)
                   : string_unknown();
    if (start->root->kind == IR_LOAD)
        return in_table(q, at, start->root, &start->offset);
    if (start->root->kind == IR_PHI)
        return in_choice(q, at, start->root, &start->offset);
    const referent *target = address_referent(at, start->root);
    interval offset = offset_bounds(at, &start->offset);
    if (!target || !target->is_literal || q->character_size != 1 || offset.low < 0 ||
        offset.high > target->length.low)
        return string_unknown();
    return string_of_length(
        length_between(target->length.low - offset.high, target->length.high - offset.low),
        STRING_CONSTANT);
}

/* FIRST and SECOND both describe the same string. */
static string_facts string_intersect(string_facts first, string_facts second)
{
    if (string_is_none(&second) || second.length.least > first.length.most ||
        second.length.most < first.length.least)
        return first;
    string_facts both = second.length.most < first.length.most ? second : first;
    if (both.length.most >= UNBOUNDED &&
        (second.length.likely > first.length.likely || first.origin == STRING_UNKNOWN))
        both = second;
    both.length = length_clamp(both.length, num_max(first.length.least, second.length.least),
                               num_min(first.length.most, second.length.most));
    both.unterminated = first.unterminated;
    both.exact = first.exact.invalid ? second.exact : first.exact;
    return both;
}

/* If a variable offset has only a few values, each is followed separately. */
static string_facts by_writes(string_query *q, viewpoint at, const address *start)
{
    enum { FEW_PLACES = 16 };
    string_facts facts = string_from_writes(at.query, q->call, start, q->depth - 1, &q->steps_left);
    places all;
    if (facts.length.most < UNBOUNDED || !start->offset.count || start->root ||
        start->object.size == SIZE_UNKNOWN || !list_places(at, start, 1, &all) ||
        all.last - all.next > (num)FEW_PLACES * all.step)
        return facts;
    string_facts each = string_none();
    address fixed = {.object = start->object, .part_size = SIZE_UNKNOWN};
    for (int64_t place; next_place(&all, &place);) {
        fixed.offset = form_of_number(place);
        each = string_union(
            each, string_from_writes(at.query, q->call, &fixed, q->depth - 1, &q->steps_left));
    }
    return each;
}

/* FACTS, given the array or allocation that the string lies in. */
static string_facts within_array(const string_query *q, viewpoint at, const address *start,
                                 string_facts facts)
{
    num characters = address_room(at, start, true).bounds.high / q->character_size;
    /* An allocation's size says little about how much of it is used, unless it is the only bound of
       a length that the program has asked for. */
    bool is_allocated = start->root ? start->root->kind == IR_CALL : start->object.is_artificial;
    bool is_array = start->part_size != SIZE_UNKNOWN ||
                    (is_allocated ? facts.origin == STRING_MEASURED : !start->root);
    /* A copy is no longer than its source just because its array is large. */
    bool is_unknown_copy = facts.is_fresh_copy && facts.length.most >= UNBOUNDED;
    if (!is_array || is_unknown_copy || !characters ||
        is_type_sized(at.point.block->function, characters))
        return facts;
    num longest = q->character_size == 1 && q->depth && facts.length.most >= characters - 1
                      ? private_array_longest(at, start)
                      : UNBOUNDED;
    facts = string_intersect(
        facts, longest < characters - 1
                   ? string_of_length(length_between(0, longest), STRING_IN_PRIVATE_ARRAY)
                   : string_of_length(length_between(0, characters - 1), STRING_IN_ARRAY));
    /* Knowing what was written may shorten a string in an array, but only to its longest. */
    facts.length.likely = facts.length.wary = facts.length.most;
    return facts;
}

static string_facts at_pointer(string_query *q, viewpoint at, ir_node *pointer, const linear *shift)
{
    if (ir_is_number(pointer) || pointer->kind == IR_UNDEFINED)
        return string_none();
    if (!q->choices_left)
        return string_unknown();
    q->choices_left--;
    address start;
    address_of_pointer(at, pointer, &start);
    linear_add(&start.offset, shift, 1);
    string_facts facts = by_contents(q, at, &start);
    if (facts.length.least >= facts.length.most)
        return facts;
    if (q->character_size == 1 && q->depth)
        facts = string_intersect(facts, by_writes(q, at, &start));
    return within_array(q, at, &start, facts);
}

string_facts strings_measure(range_query *query, const ir_node *call, ir_node *pointer,
                             bool is_wide, unsigned depth)
{
    viewpoint at = viewpoint_before(query, call);
    if (!pointer || pointer->op.type->kind != TYPE_POINTER)
        return string_unknown();
    string_query q = {call, is_wide ? guess_reader(at)->wide_character_size() : 1, depth,
                      MAX_CHOICES, MAX_STEPS};
    linear no_shift = form_of_number(0);
    string_facts facts = at_pointer(&q, at, pointer, &no_shift);
    return string_is_none(&facts) ? string_unknown() : facts;
}

bool strings_is_strlen(const ir_node *call)
{
    const char *name = call->block->function->calls->callee_of(call).library_name;
    return name && strcmp(name, "strlen") == 0 && call->arity;
}

const char *strings_constant(range_query *query, const ir_node *call, unsigned argument)
{
    ir_function *function = call->block->function;
    const char *text = function->calls->string_argument(call, argument);
    ir_node *pointer = call->operands[argument];
    if (text || !pointer || pointer->op.type->kind != TYPE_POINTER)
        return text;
    viewpoint at = viewpoint_before(query, call);
    address start;
    address_of_pointer(at, pointer, &start);
    interval offset = offset_bounds(at, &start.offset);
    if (start.root || start.object.kind != OBJECT_CONSTANT || offset.low != offset.high ||
        offset.low < 0 || offset.low >= start.object.size)
        return NULL;
    ir_bytes bytes = function->guesses->object_bytes(function, &start.object);
    if (!bytes.start ||
        find_nul(bytes, (int64_t)offset.low, start.object.size, 1) == start.object.size)
        return NULL;
    return function->guesses->readable(function, bytes.start + num_min(offset.low, bytes.count));
}
