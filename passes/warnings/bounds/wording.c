#include "passes/warnings/bounds/wording.h"

#include "passes/report/capture.h"
#include "passes/warnings/bounds/demands.h"
#include "passes/warnings/explain.h"

typedef struct fault {
    analysis *a;
    const need *wanted;
    const witness *w;
    const measure *found;
} fault;

static unsigned line_of(const fault *f, const ir_node *node)
{
    return node && node->block ? f->a->job->reporter->line_of(node) : 0;
}

static void say_line(message *out, const char *words, unsigned line)
{
    say(out, words);
    if (line) {
        say(out, " at line ");
        say_number(out, line);
    }
}

/* False if the source has no word for NAME. */
static bool spell_name(const fault *f, const ir_node *name, message *out)
{
    const ir_reporter *reporter = f->a->job->reporter;
    if (is_region(f->a, name))
        return false;
    const char *variable = reporter->name_of(name);
    ir_path paths[MAX_PATHS];
    if (!variable && name->kind == IR_LOAD && f->a->host->paths_in(name, paths))
        variable = paths[0].name;
    const char *callee = !variable && name->kind == IR_CALL ? reporter->callee_name(name) : NULL;
    ir_container_call use;
    if (callee && f->a->host->container_call(name, &use) && use.name) {
        say(out, use.name);
        say(out, ".");
    }
    say(out, variable ? variable : callee ? callee : "");
    say(out, callee ? "()" : "");
    return variable || callee;
}

/* Says BEFORE and then FORM, as in `8` or `'2 * n + 1'`.  Says nothing, and returns false, if the
   source has no words for it. */
static bool say_form(const fault *f, message *out, const char *before, const linear *form)
{
    message text = {0};
    for (const term *t = form->terms; t < form->terms + form->count; t++) {
        const num size = t->factor < 0 ? -t->factor : t->factor;
        say(&text, t->factor < 0 ? (text.length ? " - " : "-") : text.length ? " + " : "");
        if (size != 1) {
            say_number(&text, size);
            say(&text, " * ");
        }
        if (!spell_name(f, t->name, &text))
            return false;
    }
    if (form->invalid)
        return false;
    say(out, before);
    if (!form->count) {
        say_number(out, form->constant);
        return true;
    }
    if (form->constant) {
        say(&text, form->constant < 0 ? " - " : " + ");
        say_number(&text, form->constant < 0 ? -form->constant : form->constant);
    }
    say_name(out, text.text);
    return true;
}

static bool say_count(const fault *f, message *out, const char *before, const linear *form,
                      const char *unit)
{
    if (!say_form(f, out, before, form))
        return false;
    say(out, unit);
    say(out, is_number(form) && form->constant == 1 ? "" : "s");
    return true;
}

/* BYTES as a number of whole elements; invalid if it is none. */
static linear in_elements(const fault *f, linear bytes)
{
    const int64_t size = f->found->element_size;
    bytes.invalid |= bytes.constant % size || !form_divide(&bytes, size);
    return bytes;
}

static void say_room(const fault *f, message *out)
{
    const extent *room = &f->found->room;
    if (room->array.name)
        say_name(out, room->array.name);
    else if (room->maker)
        say_line(out, "the block allocated", line_of(f, room->maker));
    else
        say(out, "the array");
}

static void word_element(const fault *f, message *out)
{
    const measure *found = f->found;
    const linear count = in_elements(f, found->room.size);
    linear index = found->offset;
    const bool is_whole = !count.invalid && form_divide(&index, found->element_size) &&
                          is_number(&found->size) && found->size.constant <= found->element_size;
    say(out, is_whole ? "array subscript" : "access");
    if (is_whole) {
        say_form(f, out, " ", &index);
    } else {
        say_count(f, out, " of ", &found->size, " byte");
        say_form(f, out, " at offset ", &found->offset);
    }
    say(out, found->fault == FAULT_BELOW ? " is below" : " is above");
    say(out, " the bounds of ");
    say_room(f, out);
}

static void say_function(const fault *f, message *out)
{
    const need *wanted = f->wanted;
    const char *name = wanted->demand ? wanted->demand->function
                                      : f->a->job->reporter->callee_name(wanted->statement);
    if (name)
        say_quoted(out, name, strcspn(name, "<"));
    else
        say(out, "the call");
}

static void word_buffer(const fault *f, message *out)
{
    const measure *found = f->found;
    const bool writes = f->wanted->kind == NEED_WRITE;
    say_function(f, out);
    if (found->fault == FAULT_NEGATIVE_SIZE) {
        say_form(f, out, " specified size ", &found->size);
        say(out, " exceeds maximum object size");
        return;
    }
    say(out, writes ? " writing" : " reading");
    if (!say_count(f, out, " ", &found->size, " byte"))
        say(out, " too many bytes");
    if (found->fault == FAULT_BELOW) {
        say(out, " before the start of ");
        say_room(f, out);
        return;
    }
    linear left = form_sum(found->room.size, &found->offset, -1);
    if (is_number(&left) && left.constant < 0)
        left.constant = 0;
    say(out, writes ? " into a region" : " from a region");
    say_form(f, out, " of size ", &left);
    say(out, writes ? " overflows the destination" : "");
}

static bounds_option word_warning(const fault *f, message *out)
{
    const measure *found = f->found;
    const bool is_below = found->fault == FAULT_BELOW;
    const ir_node *statement = f->wanted->statement;
    switch (f->wanted->kind) {
    case NEED_ELEMENT:
        word_element(f, out);
        return BOUNDS_ARRAY;
    case NEED_WRITE:
    case NEED_READ:
        word_buffer(f, out);
        return option_for_access(f->wanted->kind);
    case NEED_ALLOCATION:
        say(out, "the size passed to ");
        say_function(f, out);
        say(out, is_below ? " is negative, and so" : "");
        say(out, " exceeds maximum object size ");
        say_number(out, f->a->job->unit->allocation_limit);
        return BOUNDS_ALLOCATION;
    case NEED_SHIFT:
        say(out, statement->op.code == OP_SHL ? "left shift count" : "right shift count");
        say_form(f, out, " ", &found->offset);
        say(out, is_below ? " is negative" : " >= width of type");
        return is_below ? BOUNDS_SHIFT_NEGATIVE : BOUNDS_SHIFT_LARGE;
    case NEED_DIVISOR:
        say(out, "division by zero");
        return BOUNDS_DIVISION;
    default:
        say(out, "integer overflow: the result");
        say_form(f, out, " ", &found->offset);
        say(out, " does not fit in ");
        say_number(out, statement->op.type->precision);
        say(out, " signed bits");
        return BOUNDS_ARITHMETIC;
    }
}

/* As in `'i' is 8`, with VERB in the middle. */
static void say_value(const fault *f, message *out, ir_node *name, const char *verb)
{
    message subject = {0};
    linear value = value_of(f->a, f->w, name);
    if (spell_name(f, name, &subject))
        say_name(out, subject.text);
    else
        say(out, name->op.type->kind == TYPE_POINTER ? "the pointer" : "the value");
    if (name->op.type->kind == TYPE_POINTER) {
        if (f->found->base)
            linear_remove(&value, f->found->base);
        say(out, verb);
        if (!say_form(f, out, "at offset ", &value))
            say(out, "out of bounds");
    } else if (!say_form(f, out, verb, &value)) {
        say(out, verb);
        say(out, "at its limit");
    }
}

static unsigned line_of_edge(const fault *f, const choice *made)
{
    const unsigned own = line_of(f, made->source);
    return own ? own : line_of(f, made->edge->from->last);
}

static void word_choice(const fault *f, const choice *made, message *out)
{
    static const struct {
        const char *verb, *reason;
    } words[] = {
        [CHOICE_FIRST_ITERATION] = {" is ", " in the first iteration of the loop"},
        [CHOICE_LAST_ITERATION] = {" is ", " in the last iteration of the loop"},
        [CHOICE_SOME_ITERATION] = {" is ", " in one iteration of the loop"},
        [CHOICE_AFTER_LOOP] = {" is ", " at the end of the loop"},
        [CHOICE_EDGE] = {" is ", " after the statement"},
        [CHOICE_GUARD] = {" may be ", ", which passes the test"},
        [CHOICE_PREDICATE] = {" may be ", ", which passes the test"},
        [CHOICE_FULL_RESULT] = {" is ", " if the buffer is filled by the call"},
        [CHOICE_RETURNED] = {" may be ", ", which is returned"},
        [CHOICE_UNTESTED] = {" may be ", ", as it is only kept from being too large by the test"},
        [CHOICE_TESTED_LATE] = {" may be ", ", as it is only checked afterwards, by the test"},
    };
    say_value(f, out, made->name, words[made->kind].verb);
    say_line(out, words[made->kind].reason,
             made->line   ? made->line
             : made->edge ? line_of_edge(f, made)
             : made->kind == CHOICE_SOME_ITERATION && made->block->branch
                 ? line_of(f, made->block->branch)
                 : line_of(f, made->source));
}

static void word_call(const fault *f, message *out)
{
    const demand *asked = f->wanted->demand;
    const ir_node *call = f->wanted->statement;
    const char *callee = f->a->job->reporter->callee_name(call);
    say(out, "in this call of ");
    say_name(out, callee ? callee : "");
    for (unsigned i = 0; i < MAX_PARAMETERS && i < call->arity; i++) {
        if (!asked->parameter_names[i] || !call->operands[i] ||
            call->operands[i]->op.type->kind == TYPE_POINTER)
            continue;
        message clause = {0};
        const linear value = value_of(f->a, f->w, call->operands[i]);
        say(&clause, ", ");
        say_name(&clause, asked->parameter_names[i]);
        if (say_form(f, &clause, " is ", &value))
            say(out, clause.text);
    }
    if (asked->loop_line) {
        say_line(out, ", the loop", asked->loop_line);
        say(out, " runs to its end");
    }
}

/* Without a choice, the values are constants that the source has given names to. */
static void word_constants(const fault *f, message *out)
{
    const ir_sum *sums[] = {&f->wanted->start, &f->wanted->size};
    for (unsigned i = 0; i < 2; i++) {
        for (const ir_addend *each = sums[i]->addends; each < sums[i]->addends + sums[i]->count;
             each++) {
            const linear value = value_of(f->a, f->w, each->value);
            if (!each->value->id || !is_number(&value) ||
                !f->a->job->reporter->name_of(each->value))
                continue;
            say(out, out->length ? "; " : "");
            say_value(f, out, each->value, " is ");
            say_line(out, " after the statement", line_of(f, each->value));
        }
    }
}

static void word_note(const fault *f, message *out)
{
    for (unsigned i = 0; i < f->w->count; i++) {
        say(out, i ? "; " : "");
        word_choice(f, &f->w->choices[i], out);
    }
    if (f->wanted->demand) {
        say(out, out->length ? "; " : "");
        word_call(f, out);
    } else if (!f->w->count) {
        word_constants(f, out);
    }
    if (!is_access(f->wanted) || !f->found->has_extent)
        return;
    message room = {0};
    const linear count = in_elements(f, f->found->room.size);
    say_room(f, &room);
    if ((f->wanted->kind == NEED_ELEMENT && say_count(f, &room, " has ", &count, " element")) ||
        say_count(f, &room, " has ", &f->found->room.size, " byte")) {
        /* After a bare `in this call of 'f'`, the note ends in a closing quote and needs no `and`.
         */
        const bool has_clause = !f->wanted->demand || out->text[out->length - 1] != '>';
        say(out, !out->length ? "" : has_clause ? ", and " : ", ");
        say(out, room.text);
    }
}

void word_finding(analysis *a, const need *wanted, const witness *w, const measure *found,
                  bounds_finding *finding)
{
    const fault f = {a, wanted, w, found};
    message warning = {0}, note = {0};
    const bounds_option option = word_warning(&f, &warning);
    word_note(&f, &note);
    const demand *asked = wanted->demand;
    arena *memory = &a->job->unit->memory;
    *finding = (bounds_finding){
        .option = option,
        .statement = asked ? asked->statement : wanted->statement->statement,
        .call = asked ? wanted->statement->statement : NULL,
        .message = text_copy(memory, warning.text),
        .note = note.length ? text_copy(memory, note.text) : NULL,
        .needs_iteration = asked && asked->loop_line,
    };
    for (unsigned i = 0; i < w->count; i++)
        finding->needs_iteration |= w->choices[i].kind < CHOICE_AFTER_LOOP;
}
