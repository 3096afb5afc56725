#include "passes/warnings/explain.h"

#include "gori/chain.h"
#include "gori/relations/summary.h"
#include "ir/order.h"
#include "passes/warnings/guesses/selectors.h"

enum { MAX_QUOTED = 32, MAX_CAUSES = 5, MAX_SHOWN_PARTS = 3, MAX_NAMES = 16, DOMINATOR_REACH = 64 };

void say(message *out, const char *words)
{
    size_t length = strlen(words);
    if (out->length + length < sizeof out->text) {
        memcpy(out->text + out->length, words, length + 1);
        out->length += length;
    }
}

void say_number(message *out, num value)
{
    char digits[sizeof "-170141183460469231731687303715884105728"] = {0};
    char *first = digits + sizeof digits - 1;
    for (num rest = value < 0 ? -value : value; rest || !*first; rest /= 10)
        *--first = (char)('0' + rest % 10);
    say(out, value < 0 ? "-" : "");
    say(out, first);
}

static void say_escaped(message *out, const char *text, size_t length, bool is_name)
{
    message quoted = {0};
    say(&quoted, "%<");
    for (size_t i = 0; i < length && i < (is_name ? 2 : 1) * (size_t)MAX_QUOTED; i++) {
        unsigned char letter = (unsigned char)text[i];
        char shown[sizeof "\\xff"] = {text[i], letter == '%' ? '%' : '\0'};
        if (letter < ' ' || (letter > '~' && !is_name))
            snprintf(shown, sizeof shown, "\\x%02x", letter);
        say(&quoted, shown);
    }
    say(&quoted, length > (is_name ? 2 : 1) * (size_t)MAX_QUOTED ? "...%>" : "%>");
    say(out, quoted.text);
}

void say_quoted(message *out, const char *text, size_t length)
{
    say_escaped(out, text, length, false);
}

void say_name(message *out, const char *name)
{
    say_escaped(out, name, strlen(name), true);
}

void say_callee(message *out, const warning_run *run, const ir_node *call)
{
    const char *name = run->reporter->callee_name(call);
    if (name)
        say_name(out, name);
    else
        say(out, "the call");
}

void say_amount(message *out, interval amount)
{
    bool is_open = amount.high >= UNBOUNDED, is_span = !is_open && amount.low != amount.high;
    say(out, !is_span ? "" : amount.low ? "between " : "up to ");
    if (!is_span || amount.low)
        say_number(out, amount.low);
    say(out, is_open ? " or more" : is_span && amount.low ? " and " : "");
    if (is_span)
        say_number(out, amount.high);
}

void say_bytes(message *out, interval amount)
{
    say_amount(out, amount);
    say(out, amount.high == 1 ? " byte" : " bytes");
}

static void say_real(message *out, double value)
{
    char digits[sizeof "-1.2345678901234567e-308"];
    snprintf(digits, sizeof digits, "%.17g", value);
    say(out, digits);
}

static void say_range(message *out, range values)
{
    if (values->type->kind == TYPE_POINTER) {
        say(out, !irange_contains(values, 0)  ? " is not null"
                 : irange_is_constant(values) ? " is null"
                                              : " may be null");
    } else if (range_is_varying(values) || range_is_empty(values)) {
        say(out, " may have any value");
    } else if (!values->count) {
        say(out, " is NaN");
    } else if (values->type->kind == TYPE_FLOAT) {
        say(out, " is in [");
        say_real(out, values->real.low);
        say(out, ", ");
        say_real(out, values->real.high);
        say(out, values->maybe_nan ? "] or is NaN" : "]");
    } else if (!num_is_small(irange_low(values)) || !num_is_small(irange_high(values))) {
        say(out, " has bounds that are too large to show");
    } else if (irange_is_constant(values)) {
        say(out, " is ");
        say_number(out, irange_low(values));
    } else {
        unsigned shown = values->count <= MAX_SHOWN_PARTS ? values->count : 1;
        for (unsigned i = 0; i < shown; i++) {
            say(out, i ? " or [" : " is in [");
            say_number(out, values->parts[i].low);
            say(out, ", ");
            say_number(out, i + 1 == shown ? irange_high(values) : values->parts[i].high);
            say(out, "]");
        }
    }
}

typedef struct cause {
    const char *what;
    unsigned line;
} cause;

/* A walk back from one value through the names that it is computed from, collecting causes. */
typedef struct inquiry {
    warning_run *run;
    unsigned cause_count, name_count;
    cause causes[MAX_CAUSES];
    struct {
        ir_node *name;
        ir_point point;
    } names[MAX_NAMES];
} inquiry;

static const char arithmetic[] = "the arithmetic", assignment[] = "the assignment";

/* Such a cause is left out if its line already has another. */
static bool is_minor(const char *what)
{
    return what == arithmetic || what == assignment;
}

/* NODE is null for a cause without a line. */
static void add_cause(inquiry *q, const char *what, const ir_node *node)
{
    cause found = {what, node ? q->run->reporter->line_of(node) : 0};
    for (unsigned i = 0; i < q->cause_count; i++)
        if (q->causes[i].line == found.line &&
            (is_minor(what) || strcmp(q->causes[i].what, what) == 0))
            return;
    if (q->cause_count < MAX_CAUSES && (found.line || !node))
        q->causes[q->cause_count++] = found;
}

static void add_name(inquiry *q, ir_node *name, ir_point point)
{
    for (unsigned i = 0; i < q->name_count; i++)
        if (q->names[i].name == name)
            return;
    if (name && name->id && q->name_count < MAX_NAMES) {
        q->names[q->name_count].name = name;
        q->names[q->name_count++].point = point;
    }
}

static void find_tests(inquiry *q, ir_node *name, ir_point point)
{
    ranger *engine = q->run->engine;
    ir_block *block = ir_read(ir_point_source(point));
    for (unsigned i = 0; i < DOMINATOR_REACH && block != name->block && block->dominator; i++) {
        ir_block *above = ir_read(block->dominator);
        bool decides = above->branch && block->pred_count == 1 && !ir_heads_loop(above) &&
                       chain_of_test_has(above->branch, name);
        if (decides ||
            (above->branch && !range_within(ranger_at(engine, name, ir_before(above->branch)),
                                            ranger_at(engine, name, ir_start(block)))))
            add_cause(q,
                      above->branch->kind == IR_SWITCH ? "the switch"
                      : ir_heads_loop(above)           ? "the loop"
                                                       : "the test",
                      above->branch);
        block = above;
    }
}

static bool add_if_guard(inquiry *q, const ir_node *call)
{
    bool is_guard = call && call->kind == IR_CALL && call->summary && call->summary->admissions;
    if (is_guard)
        add_cause(q, "the call", call);
    return is_guard;
}

static void find_guarding_calls(inquiry *q, const ir_node *name, ir_point point)
{
    ir_node *calls[MAX_CAUSES];
    unsigned count = q->run->function->guesses->calls_given(name, calls, MAX_CAUSES);
    for (unsigned i = 0; i < count; i++)
        if (ir_has_run(calls[i], point))
            add_if_guard(q, calls[i]);
}

static void look_at_load(inquiry *q, const ir_node *load)
{
    const ir_function *function = q->run->function;
    if (is_selected(load)) {
        add_cause(q, "the call", load);
        return;
    }
    FOR_EACH_WRITE_BEFORE (walk, load, MAX_NAMES) {
        ir_node *writer = function->guesses->writer_of(walk.state);
        if (writer && function->memory->write_of(walk.state, load).kind != WRITE_ELSEWHERE) {
            add_cause(q, writer->kind == IR_CALL ? "the call" : assignment, writer);
            return;
        }
        if (add_if_guard(q, writer))
            return;
    }
    add_cause(q, "what is stored in the place read", load);
}

static void look_at_operation(inquiry *q, ir_node *name)
{
    ranger *engine = q->run->engine;
    for (unsigned i = 0; i < name->arity; i++)
        add_name(q, name->operands[i], ir_before(name));
    if (name->op.code != OP_CONVERT) {
        add_cause(q, arithmetic, name);
        return;
    }
    range before = ranger_at(engine, name->operands[0], ir_before(name));
    if (irange_is_constant(before) && !name->operands[0]->id)
        add_cause(q, assignment, name);
    else if (before->type != name->op.type &&
             (range_is_varying(before) || op_may_overflow(&name->op, &before)))
        add_cause(q, "the conversion", name);
}

static void look_at_definition(inquiry *q, ir_node *name)
{
    if (range_is_varying(ranger_of(q->run->engine, name)))
        return;
    switch (ir_definition(name)->kind) {
    case IR_OPERATION:
        look_at_operation(q, name);
        break;
    case IR_PHI:
        if (ir_heads_loop(name->block) && name->block->branch)
            add_cause(q, "the loop", name->block->branch);
        else if (ir_read(name->block->dominator)->branch)
            add_cause(q, "the choice", name->block->dominator->branch);
        for (unsigned i = 0; i < name->arity; i++)
            add_name(q, name->operands[i], ir_along(&name->block->preds[i]));
        break;
    case IR_LOAD:
        if (name->same_as)
            add_name(q, name->same_as, ir_before(name));
        else
            look_at_load(q, name);
        break;
    case IR_CALL:
        if (name->summary && name->summary->same_as)
            add_name(q, name->summary->same_as, ir_before(name));
        else
            add_cause(q, "the call", name);
        break;
    case IR_PARAMETER:
        add_cause(q, "the function%'s callers", NULL);
        break;
    default:
        break;
    }
}

static void say_causes(warning_run *run, ir_point point, ir_node *value, message *out)
{
    inquiry q = {.run = run};
    add_name(&q, value, point);
    for (unsigned i = 0; i < q.name_count; i++) {
        find_tests(&q, q.names[i].name, q.names[i].point);
        find_guarding_calls(&q, q.names[i].name, q.names[i].point);
        look_at_definition(&q, q.names[i].name);
    }
    for (unsigned i = 0; i < q.cause_count; i++) {
        say(out, !i ? ", from " : i + 1 == q.cause_count ? " and " : ", ");
        say(out, q.causes[i].what);
        if (q.causes[i].line) {
            say(out, " at line ");
            say_number(out, q.causes[i].line);
        }
    }
}

void explain_range(warning_run *run, ir_point point, ir_node *value, const char *when, message *out)
{
    say_range(out, query_at(&run->query, value, point));
    say(out, when);
    say_causes(run, point, value, out);
}

/* The nearest value with a name that VALUE is a mere copy of, or null. */
static ir_node *named_behind(const warning_run *run, ir_point point, ir_node *value)
{
    for (unsigned i = 0; i < CHAIN_DEPTH; i++) {
        if (run->reporter->name_of(value))
            return value;
        if (!chain_continues(value) || value->op.code != OP_CONVERT)
            break;
        range before = ranger_at(run->engine, value->operands[0], point);
        if (before->type->kind != value->op.type->kind ||
            (before->type->kind == TYPE_INTEGER && op_may_overflow(&value->op, &before)))
            break;
        value = value->operands[0];
    }
    return NULL;
}

void explain_value(warning_run *run, ir_point point, ir_node *value, const char *role, message *out)
{
    ir_node *named = named_behind(run, point, value);
    if (named)
        say_name(out, run->reporter->name_of(named));
    else
        say(out, role);
    range values = query_at(&run->query, value, point);
    bool is_only_converted = named && named != value &&
                             range_is_varying(query_at(&run->query, named, point)) &&
                             values == ranger_of(run->engine, value);
    explain_range(run, point, is_only_converted ? named : value, " here", out);
}

void note_value(warning_run *run, const ir_node *call, ir_node *value, const char *role)
{
    if (!value || !value->id)
        return;
    message note = {0};
    explain_value(run, ir_before(call), value, role, &note);
    run->reporter->note(call, note.text);
}

void explain_string(warning_run *run, ir_point point, const string_facts *string, message *out)
{
    if (string->origin == STRING_UNKNOWN) {
        say(out, " may have any length");
    } else {
        say(out, " has a length of ");
        say_amount(out, (interval){string->length.least, string->length.most});
    }
    if (string->origin == STRING_IN_ARRAY) {
        say(out, ", from the size of its array");
    } else if (string->origin == STRING_IN_PRIVATE_ARRAY) {
        say(out, ", from all that this file writes to its array");
    } else if (string->origin == STRING_MEASURED) {
        say_causes(run, point, string->source, out);
    } else if (string->origin == STRING_WRITTEN && string->source) {
        say(out, ", from the write at line ");
        say_number(out, run->reporter->line_of(string->source));
    }
}

void note_string(warning_run *run, const ir_node *call, const string_facts *string,
                 const char *role)
{
    message note = {0};
    say(&note, role);
    explain_string(run, ir_before(call), string, &note);
    run->reporter->note(call, note.text);
}

void note_caller(const warning_run *run)
{
    if (run->caller)
        run->reporter->note(run->caller, "with the arguments of this call");
}
