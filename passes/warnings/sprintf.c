/* -Wformat-overflow and -Wformat-truncation. */
#include "gori/cases.h"
#include "gori/chain.h"
#include "ir/program.h"
#include "passes/warnings/explain.h"
#include "passes/warnings/guesses/evidence.h"
#include "passes/warnings/guesses/iterations.h"
#include "passes/warnings/guesses/output.h"
#include "passes/warnings/guesses/positions.h"

enum { MAX_EXPLAINED = 4, CASE_STEPS = 24 };

typedef struct format_check {
    warning_run *run;
    const ir_node *call;
    viewpoint at;
    printf_signature signature;
    printf_output output;
    warning_option option;
    int level;
    /* Only the shortest output counts, as when the program uses the result of snprintf. */
    bool needs_certainty;
    num int_max;
    /* What the output and its nul have to fit into, and the value that sets it, if any. */
    byte_count space;
    ir_node *limit;
    /* Has neither root nor object if it is unknown. */
    address destination;
    /* An earlier call, such as `snprintf(NULL, 0, ...)`, that returns the length of the same
       output; or null. */
    ir_node *measuring_call;
} format_check;

static bool is_bounded(const format_check *c)
{
    return c->signature.bound != NO_ARGUMENT;
}

/* The length that the warning level assumes. */
static num assumed(const format_check *c, text_length length)
{
    return c->needs_certainty ? length.least : c->level > 1 ? length.wary : length.likely;
}

static bool warn(const format_check *c, const printf_piece *piece, const char *text)
{
    text_span span = {(unsigned)c->signature.format, 0, 0};
    if (piece)
        span = (text_span){span.argument, piece->text.start, piece->text.length};
    return warning_is_confirmed(c->run) &&
           c->run->reporter->warn(c->call, c->option, piece ? &span : NULL, text);
}

static message about(const format_check *c, const printf_piece *piece, const char *words)
{
    message text = {0};
    say_quoted(&text, c->output.format + piece->text.start, piece->text.length);
    say(&text, " directive ");
    say(&text, words);
    return text;
}

static void note_number(const format_check *c, const printf_piece *piece)
{
    message note = {0};
    explain_value(c->run, ir_before(c->call), piece->argument, "the argument", &note);
    range values = piece->operands.value;
    say(&note, "; ");
    if (values->type->kind != TYPE_FLOAT && values->type->precision <= 64) {
        format_operands lowest = piece->operands;
        lowest.value = irange_constant(values->type, irange_low(values));
        format_target target = printf_target(&usual_output.base, c->run->function);
        bool is_lowest = format_length(&target, &piece->text, &lowest).most == piece->length.most;
        lowest.value = irange_constant(values->type, irange_high(values));
        if (is_lowest || format_length(&target, &piece->text, &lowest).most == piece->length.most)
            say_number(&note, is_lowest ? irange_low(values) : irange_high(values));
        else
            say(&note, "the longest");
    } else {
        say(&note, "the longest");
    }
    say(&note, " needs ");
    say_bytes(&note, (interval){piece->length.most, piece->length.most});
    c->run->reporter->note(c->call, note.text);
}

static void note_piece(const format_check *c, const printf_piece *piece)
{
    const directive *text = &piece->text;
    note_value(c->run, c->call, printf_argument(c->call, &c->signature, text->width.argument),
               "the width");
    note_value(c->run, c->call, printf_argument(c->call, &c->signature, text->precision.argument),
               "the precision");
    if (text->conversion == 's') {
        message role = {0};
        say(&role, "the string for ");
        say_quoted(&role, c->output.format + text->start, text->length);
        note_string(c->run, c->call, piece->string, role.text);
    } else if (piece->operands.value && piece->argument->id) {
        note_number(c, piece);
    }
}

static bool is_null(const format_check *c, ir_node *pointer)
{
    if (!pointer || pointer->op.type->kind == TYPE_FLOAT)
        return false;
    range values = query_at(c->at.query, pointer, c->at.point);
    if (irange_is_constant(values))
        return irange_low(values) == 0;
    /* A flag that is set together with the pointer may show which PHI argument it is. */
    const range_type *type = values->type;
    return ir_definition(pointer)->kind == IR_PHI && irange_contains(values, 0) &&
           cases_exclude(c->at.query, pointer, type->nonzero, c->at.point, CASE_STEPS) &&
           !cases_exclude(c->at.query, pointer, type->zero, c->at.point, CASE_STEPS);
}

/* The length to print.  Without an upper bound, it starts at what the warning level assumes. */
static interval shown_length(const format_check *c, text_length length)
{
    return (interval){length.most < UNBOUNDED ? length.least : assumed(c, length), length.most};
}

static bool warn_of_length(const format_check *c, const printf_piece *piece, const char *fault)
{
    message text = about(c, piece, "output of ");
    say_bytes(&text, shown_length(c, piece->length));
    say(&text, fault);
    if (warn(c, piece, text.text))
        note_piece(c, piece);
    return true;
}

static num least_precision(const printf_piece *piece)
{
    const format_amount *precision = &piece->text.precision;
    range given = piece->operands.precision;
    if (precision->argument == NO_ARGUMENT)
        return precision->written == NOT_GIVEN ? UNBOUNDED : precision->written;
    return given && given->type->kind == TYPE_INTEGER ? irange_low(given) : 0;
}

static ir_node *original_of(ir_node *copy)
{
    while (chain_continues(copy) && copy->op.code == OP_CONVERT)
        copy = copy->operands[0];
    return copy;
}

/* Whether one test chooses between null and a string for PIECE.  After inlining, that null may be
   one that GCC has taken from a defensive test. */
static bool may_be_chosen_null(const format_check *c, const printf_piece *piece)
{
    if (c->run->is_after_inlining || piece->text.conversion != 's' || !piece->argument)
        return false;
    ir_node *string = original_of(piece->argument);
    if (!string->id || ir_definition(string)->kind != IR_PHI || string->arity != 2)
        return false;
    for (unsigned i = 0; i < 2; i++) {
        ir_node *choice = original_of(string->operands[i]);
        if (ir_is_number(choice) && is_null(c, choice))
            return true;
    }
    return false;
}

/* Faults of a directive that need no destination.  TOTAL is the output up to its end. */
static bool check_piece(const format_check *c, const printf_piece *piece, text_length total)
{
    const directive *text = &piece->text;
    const char *fault = NULL;
    if (text->width.written > c->int_max)
        fault = "width out of range";
    else if (text->precision.written > c->int_max)
        fault = "precision out of range";
    else if (text->conversion == 's' && is_null(c, piece->argument))
        fault = "argument is null";
    else if (text->conversion == 's' && piece->string->unterminated &&
             least_precision(piece) > piece->string->unterminated)
        fault = "argument is not a nul-terminated string";
    if (fault) {
        warn(c, piece, about(c, piece, fault).text);
        return true;
    }
    text_length length = piece->length;
    if (total.likely > c->int_max)
        return warn_of_length(c, piece,
                              length.least > c->int_max ? " exceeds %<INT_MAX%>"
                              : total.least > c->int_max
                                  ? " causes result to exceed %<INT_MAX%>"
                                  : " may cause result to exceed %<INT_MAX%>");
    if (c->level > 1 && length.wary > PORTABLE_OUTPUT && c->signature.destination != NO_ARGUMENT &&
        !is_whole_string(piece))
        return warn_of_length(c, piece,
                              length.least > PORTABLE_OUTPUT
                                  ? " exceeds minimum required size of 4095"
                                  : " may exceed minimum required size of 4095");
    return false;
}

static byte_count room_of_value(const format_check *c, int argument)
{
    ir_node *value = argument == NO_ARGUMENT ? NULL : c->call->operands[argument];
    range sizes = value ? query_at(c->at.query, value, c->at.point) : NULL;
    if (!sizes || sizes->type->kind != TYPE_INTEGER || range_is_empty(sizes))
        return unknown_room();
    return (byte_count){{irange_low(sizes), irange_high(sizes)}, form_of_value(c->at, value)};
}

static byte_count room_of_destination(const format_check *c)
{
    byte_count given = room_of_value(c, c->signature.object_size);
    return given.bounds.high < largest_object(c->run->function)
               ? given
               : address_room(c->at, &c->destination, true);
}

static void find_destination(format_check *c)
{
    ir_node *pointer = c->call->operands[c->signature.destination];
    if (!pointer || pointer->op.type->kind != TYPE_POINTER)
        return;
    address_of_pointer(c->at, pointer, &c->destination);
    const ir_node *root = c->destination.root;
    if (root && (root->kind == IR_PARAMETER || root->kind == IR_PHI))
        c->run->wanted_callers = CALLERS_ALL;
}

static bool check_position(const format_check *c)
{
    const ir_node *root = c->destination.root;
    const ir_node *earlier =
        c->limit && !c->run->caller
            ? position_passes_end(c->at, c->limit, root && root->kind == IR_CALL)
            : NULL;
    if (!earlier)
        return false;
    message text = {0}, note = {0};
    say_callee(&text, c->run, c->call);
    say(&text, " specified bound may wrap around and exceed the size of the destination");
    say(&note, "the result of ");
    say_callee(&note, c->run, earlier);
    say(&note, " counts the bytes that were cut off too, and is not compared with the size");
    if (warn(c, NULL, text.text))
        c->run->reporter->note(earlier, note.text);
    return true;
}

static bool warn_of_bound(const format_check *c, interval bound, const char *fault, num size)
{
    message text = {0};
    say(&text, "specified bound ");
    say_amount(&text, bound);
    say(&text, fault);
    if (size >= 0)
        say_number(&text, size);
    if (warn(c, NULL, text.text)) {
        note_value(c->run, c->call, c->limit, "the bound");
        note_caller(c->run);
    }
    return true;
}

/* Sets C->space.  True if the destination or its bound is at fault. */
static bool check_destination(format_check *c)
{
    c->space = unknown_room();
    if (c->signature.destination == NO_ARGUMENT)
        return false;
    byte_count bound = room_of_value(c, c->signature.bound);
    if (is_bounded(c) && !bound.bounds.high)
        return false;
    if (!c->run->caller && is_null(c, c->call->operands[c->signature.destination]) &&
        (!is_bounded(c) || bound.bounds.low)) {
        warn(c, NULL, "null destination pointer");
        return true;
    }
    find_destination(c);
    c->space = room_of_destination(c);
    if (!is_bounded(c))
        return false;

    c->limit = c->call->operands[c->signature.bound];
    num largest = largest_object(c->run->function), size = c->space.bounds.high;
    bool is_ours = !c->run->settings->host_checks_bounds;
    if (bound.bounds.low > largest && (is_ours || c->signature.object_size == NO_ARGUMENT))
        return warn_of_bound(c, bound.bounds, " exceeds maximum object size ", largest);
    if (bound.bounds.low > c->int_max && bound.bounds.low <= largest)
        return warn_of_bound(c, bound.bounds, " exceeds %<INT_MAX%>", -1);
    if (bound.bounds.low > size && is_ours)
        return warn_of_bound(c, bound.bounds, " exceeds the size of the destination, ", size);
    if (bound.bounds.low <= size) {
        c->space = bound;
        c->space.bounds.high = num_min(bound.bounds.high, size);
    }
    return check_position(c);
}

/* Level 2 assumes the least space, unless that is 0; level 1 assumes the most. */
static num assumed_space(const format_check *c)
{
    interval bounds = c->space.bounds;
    return c->level > 1 && bounds.low > 0 ? bounds.low : bounds.high;
}

/* The space that is left over, if each string has the length that the program has measured. */
static linear spare_bytes(const format_check *c, bool at_worst)
{
    linear spare = c->space.exact;
    if (spare.invalid)
        spare = form_of_number(at_worst ? c->space.bounds.low : assumed_space(c));
    linear_add_constant(&spare, 1, -1);
    if (c->measuring_call) {
        linear_add_term(&spare, c->measuring_call, -1);
        return spare;
    }
    for (unsigned i = 0; i < c->output.pieces.count; i++) {
        const printf_piece *piece = &c->output.pieces.items[i];
        if (is_whole_string(piece) && !piece->string->exact.invalid)
            linear_add(&spare, &piece->string->exact, -1);
        else
            linear_add_constant(&spare, at_worst ? piece->length.most : assumed(c, piece->length),
                                -1);
    }
    return spare;
}

/* The least size that is proved to hold the output, given that MOST does. */
static num sufficient_size(const format_check *c, num most)
{
    format_check sized = *c;
    for (num least = c->output.total.least + 1; least < most;) {
        sized.space.exact = form_of_number(least + (most - least) / 2);
        linear spare = spare_bytes(&sized, true);
        if (warning_shows(c->run, c->call, &spare))
            most = sized.space.exact.constant;
        else
            least = sized.space.exact.constant + 1;
    }
    return most;
}

static void note_total(const format_check *c, const linear *shortfall)
{
    text_length total = length_sum(c->output.total, length_between(1, 1));
    if (total.most < UNBOUNDED)
        total.most = sufficient_size(c, total.most);
    message note = {0};
    say_callee(&note, c->run, c->call);
    if (shortfall) {
        say(&note, " output needs ");
        say_bytes(&note, form_bounds(c->at, shortfall));
        say(&note, " more than the destination has");
    } else {
        say(&note, " output ");
        say_bytes(&note, (interval){total.least, total.most});
        say(&note, " into a destination of size ");
        say_number(&note, assumed_space(c));
    }
    if (!shortfall && total.most < UNBOUNDED) {
        say(&note, "; ");
        say_number(&note, total.most);
        say(&note, " would be enough");
    }
    c->run->reporter->note(c->call, note.text);
}

static void explain_overflow(const format_check *c, const linear *shortfall)
{
    unsigned explained = 0;
    for (unsigned i = 0; i < c->output.pieces.count && explained < MAX_EXPLAINED; i++) {
        const printf_piece *piece = &c->output.pieces.items[i];
        if (piece->length.least != piece->length.most || (piece->argument && piece->argument->id)) {
            note_piece(c, piece);
            explained++;
        }
    }
    note_value(c->run, c->call, c->limit, "the bound");
    note_total(c, shortfall);
    note_caller(c->run);
}

static bool warn_of_nul(const format_check *c, bool is_certain)
{
    message text = {0};
    say_callee(&text, c->run, c->call);
    if (is_bounded(c)) {
        say(&text, is_certain ? " output truncated" : " output may be truncated");
        say(&text, " before the last format character");
    } else {
        say(&text, is_certain ? " writing" : " may write");
        say(&text, " a terminating nul past the end of the destination");
    }
    printf_piece end = {.text = {strlen(c->output.format), 1}};
    return warn(c, &end, text.text);
}

/* Points at the first directive that does not fit. */
static bool warn_of_overflow(const format_check *c)
{
    num space = assumed_space(c);
    text_length before = length_between(0, 0);
    for (unsigned i = 0; i < c->output.pieces.count; i++) {
        const printf_piece *piece = &c->output.pieces.items[i];
        text_length after = length_sum(before, piece->length);
        if (assumed(c, after) > space) {
            message text = about(c, piece,
                                 !is_bounded(c)        ? "writing "
                                 : after.least > space ? "output truncated writing "
                                                       : "output may be truncated writing ");
            say_bytes(&text, shown_length(c, piece->length));
            say(&text, " into a region of size ");
            interval left = {space - assumed(c, before), space - before.least};
            say(&text, !left.low && left.high ? "between 0 and " : "");
            say_amount(&text, left.low ? left : (interval){left.high, left.high});
            return warn(c, piece, text.text);
        }
        before = after;
    }
    return warn_of_nul(c, before.least >= space);
}

/* A string that fills its array is weak evidence.  It is not added to the length of the text that
   the destination already holds. */
static bool is_far_fetched(const format_check *c)
{
    num weak = 0;
    for (unsigned i = 0; i < c->output.pieces.count; i++) {
        const printf_piece *piece = &c->output.pieces.items[i];
        if (piece->string && piece->string->origin == STRING_IN_ARRAY)
            weak += piece->length.likely - piece->length.least;
    }
    if (c->level > 1 || c->output.total.likely - weak >= assumed_space(c))
        return false;
    const linear *offset = &c->destination.offset;
    for (const term *t = offset->terms; t < offset->terms + offset->count; t++) {
        linear held = form_of_number(0);
        linear_add_term(&held, t->name, t->factor);
        if (ir_definition(t->name)->kind == IR_CALL && strings_is_strlen(t->name))
            return c->output.total.likely < assumed_space(c) + form_bounds(c->at, &held).low;
    }
    return false;
}

static verdict check_space(format_check *c)
{
    for (unsigned i = 0; !c->space.exact.invalid && i < c->space.exact.count; i++)
        if (output_is_same(c->at.query, c->space.exact.terms[i].name, c->call))
            c->measuring_call = c->space.exact.terms[i].name;
    text_length total = c->output.total;
    linear spare = spare_bytes(c, true);
    if (total.most < c->space.bounds.low ||
        (!c->output.is_cut_short && (spare.count || c->measuring_call) &&
         warning_shows(c->run, c->call, &spare)))
        return VERDICT_SAFE;
    spare = spare_bytes(c, false);
    if (!c->measuring_call && assumed(c, total) >= assumed_space(c)) {
        if ((spare.count && warning_shows(c->run, c->call, &spare)) || is_far_fetched(c))
            return VERDICT_OPEN;
        if (warn_of_overflow(c))
            explain_overflow(c, NULL);
        return VERDICT_WARNED;
    }
    linear shortfall = form_sum(form_of_number(0), &spare, -1), beyond = shortfall;
    linear_add_constant(&beyond, 1, -1);
    if (!c->space.exact.count || !warning_shows(c->run, c->call, &beyond))
        return VERDICT_OPEN;
    if (warn_of_nul(c, true))
        explain_overflow(c, &shortfall);
    return VERDICT_WARNED;
}

/* The room at the destination in one iteration of its loops.  Sets *TEST if it moves. */
static num room_in_iteration(const format_check *c, which_iteration which, const ir_node **test)
{
    address then = c->destination;
    *test = address_in_iteration(c->at, which, &then);
    if (!*test)
        return c->space.bounds.high;
    byte_count room = address_room(c->at, &then, true);
    num most = num_min(room.bounds.high, num_max(form_bounds(c->at, &room.exact).high, 0));
    /* The number of iterations may vary, up to a limit that the program sets. */
    if (then.offset.count == 1 && (then.part_size == SIZE_UNKNOWN || !then.part_start.count)) {
        num furthest = evident_bounds(c->at, &then.offset).high;
        then.offset = form_of_number(furthest < UNBOUNDED ? furthest : 0);
        most = num_min(most, address_room(c->at, &then, true).bounds.high);
    }
    return most;
}

static bool check_iteration(format_check c, which_iteration which)
{
    const ir_node *test = NULL;
    num room = room_in_iteration(&c, which, &test);
    interval bound = {UNBOUNDED, UNBOUNDED};
    if (c.limit) {
        linear then = form_of_offset(c.at, c.limit);
        const ir_node *own_test = form_in_iteration(c.at, which, &then);
        test = test ? test : own_test;
        bound = form_bounds(c.at, &then);
    }
    num space = num_max(num_min(room, bound.high), 0);
    if (!test || c.output.total.least < space)
        return false;
    bool is_given = false;
    if (c.limit && bound.low > room) {
        message text = {0};
        say(&text, "specified bound ");
        say_amount(&text, bound);
        say(&text, " exceeds the size of the destination, ");
        say_number(&text, room);
        is_given = warn(&c, NULL, text.text);
    } else {
        c.space = (byte_count){{space, space}, form_of_number(space)};
        c.needs_certainty = true;
        is_given = warn_of_overflow(&c);
    }
    if (is_given) {
        message note = {0};
        say_bytes(&note, (interval){space, space});
        say(&note, space == 1 ? " is" : " are");
        say(&note, which == LAST_ITERATION ? " left in the last" : " left in the first");
        say(&note, " iteration of this loop, and the output with its nul needs ");
        say_amount(&note, (interval){c.output.total.least + 1, c.output.total.most + 1});
        c.run->reporter->note(test, note.text);
        note_caller(c.run);
    }
    return true;
}

static void keep_to_limits(format_check *c)
{
    const output_limits *before = c->run->old_limits;
    output_limits *now = c->run->new_limits;
    unsigned count = c->output.pieces.count;
    if (c->output.is_cut_short || count > REMEMBERED_PIECES)
        return;
    if (now)
        now->piece_count = count;
    c->output.total = length_between(0, 0);
    for (unsigned i = 0; i < count; i++) {
        text_length *length = &c->output.pieces.items[i].length;
        /* Inlining would not show again that a helper has made the copy. */
        const string_facts *string = c->output.pieces.items[i].string;
        bool is_copy = string && string->is_fresh_copy && length->most >= UNBOUNDED;
        if (now)
            now->most[i] = num_max(now->most[i], is_copy ? length->wary : length->most);
        else if (before && before->piece_count == count && before->most[i] >= length->least)
            *length = length_clamp(*length, 0, before->most[i]);
        c->output.total = length_sum(c->output.total, *length);
    }
}

static verdict judge(warning_run *run, ir_node *call)
{
    const warning_settings *settings = run->settings;
    format_check c = {.run = run, .call = call, .at = viewpoint_before(&run->query, call)};
    if (!output_signature_of(call, &c.signature))
        return VERDICT_IGNORED;
    c.option = is_bounded(&c) ? WARN_FORMAT_TRUNCATION : WARN_FORMAT_OVERFLOW;
    c.level = is_bounded(&c) ? settings->truncation_level : settings->overflow_level;
    c.int_max = largest_int(run->function);
    if (c.level <= 0)
        return VERDICT_IGNORED;
    ir_block *user = NULL;
    c.level = run->caller ? 1 : c.level;
    c.needs_certainty = run->caller || (is_bounded(&c) && c.level == 1 && call->id &&
                                        run->function->reader->user_blocks(call, &user, 1));
    c.destination.part_size = SIZE_UNKNOWN;

    /* A user's own function may accept a null format. */
    if (!run->caller && is_null(&c, call->operands[c.signature.format]) &&
        run->function->calls->callee_of(call).library_name) {
        warn(&c, NULL, "null format string");
        return VERDICT_WARNED;
    }
    if (check_destination(&c))
        return VERDICT_WARNED;
    if (!output_measure(&run->query, call, &c.signature, &c.output))
        return VERDICT_BY_CASES;
    keep_to_limits(&c);
    verdict found = c.signature.destination == NO_ARGUMENT ? VERDICT_OPEN : check_space(&c);
    if (found != VERDICT_WARNED && c.signature.destination != NO_ARGUMENT &&
        (check_iteration(c, LAST_ITERATION) || check_iteration(c, FIRST_ITERATION)))
        return VERDICT_WARNED;
    text_length total = length_between(0, 0);
    for (unsigned i = 0; found != VERDICT_WARNED && !run->caller && i < c.output.pieces.count;
         i++) {
        const printf_piece *piece = &c.output.pieces.items[i];
        total = length_sum(total, piece->length);
        if (check_piece(&c, piece, total))
            found = VERDICT_WARNED;
        else if (may_be_chosen_null(&c, piece))
            found = VERDICT_BY_CASES;
    }
    return found;
}

const warning_pass sprintf_pass = {2, WARN_FORMAT_OVERFLOW, judge};
