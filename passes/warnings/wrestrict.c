/* -Wrestrict: copies whose source and destination overlap.

   A copy of counted bytes is reported if it overlaps every time.  A string's length is seldom
   known, so a copy of one is also reported if a likely length overlaps. */
#include "gori/chain.h"
#include "passes/warnings/explain.h"
#include "passes/warnings/guesses/copies.h"
#include "passes/warnings/guesses/output.h"
#include "passes/warnings/guesses/scans.h"

typedef struct area {
    address start;
    byte_count size;
} area;

typedef enum { OVERLAP_NEVER, OVERLAP_UNKNOWN, OVERLAP_POSSIBLE, OVERLAP_ALWAYS } overlap;

typedef struct copy {
    warning_run *run;
    const ir_node *call;
    viewpoint at;
    area to, from;
    bool appends;
    /* From the source to the destination. */
    byte_count distance;
} copy;

static byte_count amount_of_value(viewpoint at, ir_node *value)
{
    range values = query_at(at.query, value, at.point);
    if (range_is_empty(values))
        return (byte_count){{0, 0}, form_of_number(0)};
    return (byte_count){{num_max(irange_low(values), 0), irange_high(values)},
                        form_of_value(at, value)};
}

static byte_count amount_of_string(const string_facts *string, num extra)
{
    byte_count size = {{string->length.least + extra, string->length.most + extra}, string->exact};
    linear_add_constant(&size.exact, extra, 1);
    return size;
}

static byte_count amount_sum(byte_count a, byte_count b)
{
    return (byte_count){{a.bounds.low + b.bounds.low, a.bounds.high + b.bounds.high},
                        form_sum(a.exact, &b.exact, 1)};
}

static byte_count amount_min(byte_count a, byte_count b)
{
    if (a.bounds.high <= b.bounds.low || b.bounds.high <= a.bounds.low)
        return a.bounds.high <= b.bounds.low ? a : b;
    return (byte_count){
        {num_min(a.bounds.low, b.bounds.low), num_min(a.bounds.high, b.bounds.high)}, no_form()};
}

/* The offsets at which the area stays inside what it points into, if there are any. */
static interval valid_offsets(const copy *c, const area *a)
{
    interval offsets = offset_bounds(c->at, &a->start.offset);
    if (a->start.root || a->start.object.size == SIZE_UNKNOWN) {
        num last = largest_object(c->run->function) - a->size.bounds.low;
        return (interval){offsets.low,
                          offsets.low <= last ? num_min(offsets.high, last) : offsets.high};
    }
    interval inside = {num_max(offsets.low, 0),
                       num_min(offsets.high, a->start.object.size - a->size.bounds.low)};
    if (inside.low > inside.high)
        inside.high = num_min(offsets.high, inside.low);
    return inside.low <= inside.high ? inside : offsets;
}

static void measure_distance(copy *c)
{
    interval to = valid_offsets(c, &c->to), from = valid_offsets(c, &c->from);
    c->distance.exact = form_sum(c->to.start.offset, &c->from.start.offset, -1);
    interval bounds = offset_bounds(c->at, &c->distance.exact);
    interval inside = {num_max(bounds.low, to.low - from.high),
                       num_min(bounds.high, to.high - from.low)};
    c->distance.bounds = inside.low <= inside.high ? inside : bounds;
    /* Both areas lie in one object, which cannot be larger than this. */
    num furthest = num_max(largest_object(c->run->function) - c->from.size.bounds.low, 0);
    if (c->distance.bounds.low <= furthest && c->distance.bounds.high >= -furthest)
        c->distance.bounds = (interval){num_max(c->distance.bounds.low, -furthest),
                                        num_min(c->distance.bounds.high, furthest)};
}

/* Whether SIZE times SIZE_SIGN, plus the distance times SIGN, is always at least LEAST. */
static bool shows(const copy *c, const byte_count *size, int size_sign, int sign, num least)
{
    num size_bound = size_sign > 0 ? size->bounds.low : -size->bounds.high;
    if (size_bound + (sign > 0 ? c->distance.bounds.low : -c->distance.bounds.high) >= least)
        return true;
    linear form = form_sum(form_of_number(-least), &c->distance.exact, sign);
    if (size->exact.invalid)
        linear_add_constant(&form, size_bound, 1);
    else
        linear_add(&form, &size->exact, size_sign);
    return warning_shows(c->run, c->call, &form);
}

static bool is_inside_part(const copy *c, const address *a, const address *holder)
{
    linear apart =
        form_sum(a->part_size == SIZE_UNKNOWN ? a->offset : a->part_start, &holder->part_start, -1);
    interval bounds = offset_bounds(c->at, &apart);
    return bounds.low >= 0 && bounds.high < holder->part_size;
}

/* A string in one member or row is expected to end there. */
static bool may_share_part(const copy *c)
{
    const address *to = &c->to.start, *from = &c->from.start;
    if (to->part_size == SIZE_UNKNOWN && from->part_size == SIZE_UNKNOWN)
        return true;
    /* Appending goes far enough to leave a structure's first member. */
    const address *loose = to->part_size == SIZE_UNKNOWN ? to : from;
    if (c->appends && loose->part_size == SIZE_UNKNOWN && linear_is_zero(&loose->offset))
        return true;
    return (to->part_size != SIZE_UNKNOWN && is_inside_part(c, from, to)) ||
           (from->part_size != SIZE_UNKNOWN && is_inside_part(c, to, from));
}

static overlap find_overlap(copy *c)
{
    measure_distance(c);
    if (!c->to.size.bounds.high || !c->from.size.bounds.high)
        return OVERLAP_NEVER;
    if (shows(c, &c->to.size, 1, 1, 1) && shows(c, &c->from.size, 1, -1, 1))
        return OVERLAP_ALWAYS;
    if (shows(c, &c->to.size, -1, -1, 0) || shows(c, &c->from.size, -1, 1, 0))
        return OVERLAP_NEVER;
    if (c->distance.exact.invalid)
        return OVERLAP_UNKNOWN;
    return may_share_part(c) ? OVERLAP_POSSIBLE : OVERLAP_NEVER;
}

static bool is_same_place(const copy *c)
{
    return !c->distance.bounds.low && !c->distance.bounds.high;
}

/* A bound that only the size of the address space sets is not worth showing. */
static interval open_ended(const copy *c, interval bytes)
{
    bool is_open = bytes.low < bytes.high && bytes.high > largest_object(c->run->function) / 2;
    return (interval){bytes.low, is_open ? UNBOUNDED : bytes.high};
}

static void say_offset(const copy *c, const area *a, message *out)
{
    num largest = largest_object(c->run->function);
    interval offsets = valid_offsets(c, a);
    say(out, offsets.low == offsets.high ? "" : "[");
    say_number(out, num_max(offsets.low, -largest - 1));
    if (offsets.low == offsets.high)
        return;
    say(out, ", ");
    say_number(out, num_min(offsets.high, largest));
    say(out, "]");
}

static void note_distance(const copy *c, const char *advice)
{
    const linear *distance = &c->distance.exact;
    for (unsigned i = 0; !distance->invalid && i < distance->count; i++)
        note_value(c->run, c->call, distance->terms[i].name, "an offset");
    interval apart = c->distance.bounds;
    interval gap = {num_max(0, num_max(apart.low, -apart.high)), num_max(apart.high, -apart.low)};
    message note = {0};
    say(&note, "the source and the destination begin ");
    say_bytes(&note, open_ended(c, gap));
    say(&note, " apart; ");
    say(&note, advice);
    c->run->reporter->note(c->call, note.text);
    note_caller(c->run);
}

static bool warn_of_copy(const copy *c, overlap found)
{
    message text = {0};
    say_callee(&text, c->run, c->call);
    if (is_same_place(c) && !c->distance.exact.count) {
        say(&text, " source argument is the same as destination");
    } else {
        say(&text, " accessing ");
        say_bytes(&text, open_ended(c, c->to.size.bounds));
        say(&text, " at offsets ");
        say_offset(c, &c->to, &text);
        say(&text, " and ");
        say_offset(c, &c->from, &text);
        say(&text, found == OVERLAP_ALWAYS ? " overlaps" : " may overlap");
    }
    return c->run->reporter->warn(c->call, WARN_RESTRICT, NULL, text.text);
}

static bool may_come_from_caller(const address *place)
{
    return place->root ? place->root->kind == IR_PARAMETER : place->object.kind == OBJECT_STATIC;
}

/* For two different bases.  Inlining may yet show two pointers to be equal, but not two named
   objects. */
static verdict verdict_on_bases(const copy *c)
{
    const address *to = &c->to.start, *from = &c->from.start;
    if (may_come_from_caller(to) && may_come_from_caller(from) && (to->root || from->root))
        c->run->wanted_callers = CALLERS_WITH_ALIASES;
    return to->root || from->root ? VERDICT_OPEN : VERDICT_SAFE;
}

/* For one base, and an overlap that depends on numbers. */
static verdict verdict_on_numbers(const copy *c)
{
    c->run->wanted_callers = CALLERS_ALL;
    return VERDICT_OPEN;
}

/* Whether a test before the copy compares VALUE with some variable. */
static bool is_compared(const copy *c, ir_node *value)
{
    enum { TEST_REACH = 16 };
    ir_block *block = c->call->block->dominator;
    for (unsigned i = 0; block && i < TEST_REACH; i++, block = block->dominator) {
        const ir_node *test = ir_read(block)->branch;
        if (test && test->kind == IR_BRANCH && chain_of_test_has(test, value) &&
            !ir_is_number(test->operands[1]))
            return true;
    }
    return false;
}

/* The variable may be the distance. */
static bool is_length_guarded(const copy *c, const string_facts *source)
{
    return source->origin == STRING_MEASURED && is_compared(c, source->source);
}

/* For a string and a destination with different bases, which may yet lie in one string. */
static verdict judge_tail(const copy *c, ir_node *pointer)
{
    if (!scans_share_string(c->at, &c->to.start, &c->from.start))
        return verdict_on_bases(c);
    string_facts source = strings_measure(c->at.query, c->call, pointer, false, STRING_DEPTH);
    if (is_length_guarded(c, &source))
        return VERDICT_OPEN;
    message text = {0};
    say_callee(&text, c->run, c->call);
    say(&text, " source argument may overlap destination");
    if (warning_is_confirmed(c->run) &&
        c->run->reporter->warn(c->call, WARN_RESTRICT, NULL, text.text)) {
        c->run->reporter->note(c->call, "both point into one string, and what is copied may be "
                                        "longer than their distance; %<memmove%> would be safe");
        note_caller(c->run);
    }
    return VERDICT_WARNED;
}

/* Whether memcpy's size is the length of the string that it copies from, give or take a little. */
static bool copies_string(const copy *c)
{
    linear size = form_of_offset(c->at, c->call->operands[2]);
    const ir_node *length =
        size.invalid || size.count != 1 ? NULL : ir_definition(size.terms[0].name);
    if (!length || length->kind != IR_CALL || !strings_is_strlen(length) || !length->operands[0] ||
        size.terms[0].factor != 1)
        return false;
    address measured;
    address_of_pointer(c->at, length->operands[0], &measured);
    return address_shares_base(&measured, &c->from.start);
}

/* Compilers themselves copy a structure onto itself with memcpy, but never one member onto the
   next. */
static bool is_self_copy(const copy *c)
{
    const address *to = &c->to.start, *from = &c->from.start;
    linear parts_apart = form_sum(to->part_start, &from->part_start, -1);
    return linear_is_zero(&c->distance.exact) &&
           (to->part_size == SIZE_UNKNOWN || from->part_size == SIZE_UNKNOWN ||
            linear_is_zero(&parts_apart));
}

static verdict judge_bytes(copy *c)
{
    c->to.size = c->from.size = amount_of_value(c->at, c->call->operands[2]);
    overlap found = find_overlap(c);
    if (found == OVERLAP_NEVER || is_self_copy(c))
        return VERDICT_SAFE;
    if (found != OVERLAP_ALWAYS && !(found == OVERLAP_POSSIBLE && copies_string(c) &&
                                     scans_explain_distance(c->at, &c->distance.exact)))
        return verdict_on_numbers(c);
    if (warning_is_confirmed(c->run) && warn_of_copy(c, found)) {
        note_value(c->run, c->call, c->call->operands[2], "the size");
        note_distance(c, "a copy of no more than that would be safe, as would %<memmove%>");
    }
    return VERDICT_WARNED;
}

static bool is_likely(const copy *c, copy_kind kind, const string_facts *source)
{
    interval apart = c->distance.bounds;
    /* Appending reads the whole of the destination too. */
    if (c->appends)
        return true;
    if (source->origin == STRING_WRITTEN && source->length.most < UNBOUNDED)
        return true;
    num reach = source->origin == STRING_MEASURED && source->length.most < UNBOUNDED
                    ? source->length.most
                    : LIKELY_REACH;
    /* strncpy fills its whole count. */
    if (kind == COPY_PADDED)
        reach = num_max(reach, c->to.size.bounds.low);
    return (-apart.low <= reach && apart.high <= reach) ||
           (c->distance.exact.count && scans_explain_distance(c->at, &c->distance.exact) &&
            !is_length_guarded(c, source));
}

static verdict judge_string(copy *c, copy_kind kind)
{
    range_query *query = c->at.query;
    ir_node *const *arguments = c->call->operands;
    string_facts source = strings_measure(query, c->call, arguments[1], false, STRING_DEPTH);
    c->to.size = c->from.size = amount_of_string(&source, 1);
    if (kind == COPY_PADDED || kind == COPY_APPEND_SOME) {
        c->to.size = amount_of_value(c->at, arguments[2]);
        c->from.size = amount_min(c->from.size, c->to.size);
    }
    c->appends = kind == COPY_APPEND || kind == COPY_APPEND_SOME;
    if (c->appends) {
        string_facts start = strings_measure(query, c->call, arguments[0], false, STRING_DEPTH);
        byte_count added = amount_of_string(&source, 0);
        c->to.size = amount_sum(amount_of_string(&start, 1),
                                kind == COPY_APPEND ? added : amount_min(added, c->to.size));
    }
    overlap found = find_overlap(c);
    /* A source outside its object is left to other warnings. */
    if (found == OVERLAP_NEVER || !address_room(c->at, &c->from.start, false).bounds.high)
        return VERDICT_SAFE;
    if (found == OVERLAP_UNKNOWN || (found == OVERLAP_POSSIBLE && !is_likely(c, kind, &source)))
        return verdict_on_numbers(c);
    if (warning_is_confirmed(c->run) && warn_of_copy(c, found)) {
        note_string(c->run, c->call, &source, "the source");
        note_distance(c, "%<memmove%> would be safe");
    }
    return VERDICT_WARNED;
}

static void report_argument(const copy *c, const printf_piece *piece, int number, overlap found)
{
    message text = {0};
    say_callee(&text, c->run, c->call);
    say(&text, " argument ");
    say_number(&text, number);
    say(&text, found == OVERLAP_ALWAYS ? " overlaps" : " may overlap");
    say(&text, " destination object");
    if (c->run->reporter->warn(c->call, WARN_RESTRICT, NULL, text.text)) {
        note_string(c->run, c->call, piece->string, "the argument");
        note_distance(c, "a separate buffer would be safe");
    }
}

static byte_count amount_read(const printf_piece *piece)
{
    byte_count size = amount_of_string(piece->string, 1);
    num precision = piece->text.precision.written;
    if (precision != NOT_GIVEN)
        return amount_min(size, (byte_count){{precision, precision}, form_of_number(precision)});
    if (piece->text.precision.argument != NO_ARGUMENT)
        return (byte_count){{0, num_min(piece->length.most, size.bounds.high)}, no_form()};
    return size;
}

/* A string that is reached by an offset from a whole structure also ends within its member. */
static void keep_inside_part(const copy *c, printf_output *output)
{
    const address *to = &c->to.start;
    if (to->part_size == SIZE_UNKNOWN || output->is_cut_short)
        return;
    output->total = length_between(0, 0);
    for (unsigned i = 0; i < output->pieces.count; i++) {
        printf_piece *piece = &output->pieces.items[i];
        address from = {0};
        if (is_whole_string(piece) && piece->argument)
            address_of_pointer(c->at, piece->argument, &from);
        if (from.part_size == SIZE_UNKNOWN && address_shares_base(&from, to) &&
            is_inside_part(c, &from, to)) {
            from.part_start = to->part_start;
            from.part_size = to->part_size;
            num longest = num_max(address_room(c->at, &from, true).bounds.high - 1, 0);
            piece->length = length_clamp(piece->length, 0, longest);
        }
        output->total = length_sum(output->total, piece->length);
    }
}

static verdict judge_pieces(copy *c, const printf_signature *signature)
{
    printf_output output;
    if (!output_measure(c->at.query, c->call, signature, &output))
        return VERDICT_OPEN;
    keep_inside_part(c, &output);
    string_facts written = string_of_length(output.total, STRING_WRITTEN);
    ir_node *bound = signature->bound == NO_ARGUMENT ? NULL : c->call->operands[signature->bound];
    c->to.size = amount_of_string(&written, 1);
    if (bound)
        c->to.size = amount_min(c->to.size, amount_of_value(c->at, bound));
    verdict all = VERDICT_SAFE;
    for (unsigned i = 0; i < output.pieces.count; i++) {
        const printf_piece *piece = &output.pieces.items[i];
        if (piece->text.conversion != 's' || !piece->argument)
            continue;
        address_of_pointer(c->at, piece->argument, &c->from.start);
        c->from.size = amount_read(piece);
        overlap found = address_shares_base(&c->to.start, &c->from.start) ? find_overlap(c)
                        : verdict_on_bases(c) == VERDICT_SAFE             ? OVERLAP_NEVER
                                                                          : OVERLAP_UNKNOWN;
        if (found >= OVERLAP_POSSIBLE) {
            if (warning_is_confirmed(c->run))
                report_argument(c, piece, signature->first + piece->text.argument + 1, found);
            return VERDICT_WARNED;
        }
        all = found == OVERLAP_NEVER ? all : VERDICT_OPEN;
    }
    return all;
}

static bool is_pointer(const ir_node *value)
{
    return value && value->op.type->kind == TYPE_POINTER;
}

static bool prints_string(const copy *c, const printf_signature *signature, const ir_node *pointer)
{
    printf_output output = {0};
    output_measure(c->at.query, c->call, signature, &output);
    for (unsigned i = 0; i < output.pieces.count; i++)
        if (output.pieces.items[i].argument == pointer && is_whole_string(&output.pieces.items[i]))
            return true;
    return false;
}

static verdict judge_printf(copy *c)
{
    printf_signature signature;
    if (!output_signature_of(c->call, &signature) || signature.destination == NO_ARGUMENT ||
        signature.first == NO_ARGUMENT || !is_pointer(c->call->operands[0]))
        return VERDICT_IGNORED;
    verdict found = VERDICT_SAFE;
    address_of_pointer(c->at, c->call->operands[0], &c->to.start);
    for (unsigned i = (unsigned)signature.first; i < c->call->arity; i++) {
        if (!is_pointer(c->call->operands[i]))
            continue;
        address_of_pointer(c->at, c->call->operands[i], &c->from.start);
        if (address_shares_base(&c->to.start, &c->from.start))
            return judge_pieces(c, &signature);
        if (verdict_on_bases(c) == VERDICT_OPEN)
            found = VERDICT_OPEN;
        if (scans_share_string(c->at, &c->to.start, &c->from.start) &&
            prints_string(c, &signature, c->call->operands[i]))
            return judge_tail(c, c->call->operands[i]);
    }
    return found;
}

static verdict judge(warning_run *run, ir_node *call)
{
    copy c = {.run = run, .call = call, .at = viewpoint_before(&run->query, call)};
    copy_kind kind = copy_kind_of(call);
    if (kind == COPY_NONE)
        return judge_printf(&c);
    if (kind == COPY_MOVE || kind == COPY_FILL || kind == COPY_LINE || kind == COPY_TIME)
        return VERDICT_IGNORED;
    address_of_pointer(c.at, call->operands[0], &c.to.start);
    address_of_pointer(c.at, call->operands[1], &c.from.start);
    bool shares_base = address_shares_base(&c.to.start, &c.from.start);
    if (!shares_base && (kind != COPY_BYTES || copies_string(&c)))
        return judge_tail(&c, call->operands[1]);
    if (kind != COPY_BYTES)
        return judge_string(&c, kind);
    verdict found = shares_base ? judge_bytes(&c) : verdict_on_bases(&c);
    if (found != VERDICT_OPEN)
        return found;
    /* A test of a pointer may be there to rule out the choice that overlaps. */
    for (unsigned i = 0; i < 2; i++)
        if (call->operands[i]->id && is_compared(&c, call->operands[i]))
            return VERDICT_OPEN;
    return VERDICT_BY_CASES;
}

const warning_pass wrestrict_pass = {1, WARN_RESTRICT, judge};
