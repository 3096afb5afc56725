#include "passes/report/subject.h"

#include "gori/chain.h"

#include <ctype.h>

enum { LONGEST_QUOTE = 60 };

const source_frame *users_frame(const source_chain *chain)
{
    const source_frame *placed = &chain->items[chain->count - 1];
    for (const source_frame *frame = chain->items; frame < chain->items + chain->count; frame++) {
        if (frame->place.line && !frame->is_library)
            return frame;
        placed = frame->place.line ? frame : placed;
    }
    return placed;
}

uint64_t chain_key(const source_chain *chain, unsigned depth)
{
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t key = 0;
    for (const source_frame *frame = chain->items; frame < chain->items + depth; frame++) {
        key = ((key ^ key >> 29) + frame->place.handle) * golden;
        key = ((key ^ key >> 29) + frame->function.id) * golden;
    }
    return key;
}

bool subject_is_written(const subject *self, expression_form form, const char *symbols)
{
    return self->written.form == form &&
           strstr(symbols, text_format(self->memory, " %s ", self->written.symbol));
}

bool subject_is_arithmetic(const subject *self)
{
    return self->frame == self->chain.items &&
           (subject_is_written(self, EXPRESSION_BINARY, " + - * += -= *= ") ||
            subject_is_written(self, EXPRESSION_UNARY, " ++ -- - "));
}

bool subject_is_in_subscript(const subject *self)
{
    return self->frame != self->chain.items &&
           strcmp(self->host->function_name(self->frame[-1].function), "operator[]") == 0;
}

static void find_container(subject *self)
{
    const expression *written = &self->written;
    if (self->kind != CHECK_ASSERTION || self->frame == self->chain.items || !self->open.count)
        return;
    const requirement *wanted = &self->open.items[0];
    ir_node *const *operands = wanted->test->operands;
    bool is_subscript = written->form == EXPRESSION_SUBSCRIPT;
    bool tests_null = operands[0]->op.type->kind == TYPE_POINTER && ir_is_number(operands[1]);
    if (tests_null || !(is_subscript || subject_is_written(self, EXPRESSION_CALL, " at ")))
        return;
    self->size_text =
        text_format(self->memory, "%s%ssize()", written->left, is_subscript ? "." : "");
    relation order = op_order(wanted->test->op.code, wanted->outcome);
    if (wanted->kind == REQUIRE_NONNEGATIVE && order != REL_EQ && !wanted->type) {
        self->index = operands[!(order & REL_LT)];
        self->size = operands[order & REL_LT];
    }
}

/* An operation that GCC has folded, such as `1 << 40`, leaves only the source to tell what its trap
   checks. */
static check_kind kind_by_source(const subject *self)
{
    if (self->check->kind != CHECK_ASSERTION || self->frame != self->chain.items ||
        self->written.form != EXPRESSION_BINARY)
        return self->check->kind;
    return subject_is_written(self, EXPRESSION_BINARY, " << >> <<= >>= ") ? CHECK_SHIFT
           : subject_is_written(self, EXPRESSION_BINARY, " / % /= %= ")   ? CHECK_DIVISION
                                                                          : CHECK_ASSERTION;
}

static void find_argument(subject *self)
{
    const ir_check *check = self->check;
    opcode code = check->node->op.code;
    const char *symbols = check->kind == CHECK_SHIFT      ? " << >> "
                          : check->kind == CHECK_DIVISION ? " / % "
                          : check->form != FORM_ARITHMETIC || check->kind == CHECK_OVERFLOW_BUILTIN
                              ? NULL
                          : code == OP_ADD || code == OP_SUB ? " + - "
                                                             : " * ";
    if (!symbols)
        return;
    expression argument =
        expression_in_arguments(self->files, self->memory, self->frame->token, symbols);
    if (argument.form)
        self->written = argument;
}

void subject_init(subject *self, ranger *engine, source_files *files, const ir_check *check,
                  source_chain chain)
{
    ir_function *function = check->node->block->function;
    *self = (subject){engine, function->source, files, ir_arena(function), check, .chain = chain};
    self->frame = users_frame(&self->chain);
    self->written = expression_at(files, self->memory, self->frame->token);
    if (self->frame == self->chain.items)
        find_argument(self);
    if (self->written.form != EXPRESSION_SUBSCRIPT && subject_is_in_subscript(self))
        self->written = expression_only_subscript(files, self->memory, self->frame->token);
    self->kind = kind_by_source(self);
    self->has_condition = requirements_unproved(engine, check, &self->open);
    if (!self->has_condition)
        self->open.count = 0;
    find_container(self);
}

range subject_range(const subject *self, ir_node *value)
{
    return ranger_at(self->engine, value, ir_before(self->check->node));
}

static bool is_conversion(ir_node *value)
{
    return chain_continues(value) && value->op.code == OP_CONVERT &&
           value->operands[0]->op.type->kind == value->op.type->kind;
}

ir_node *unconverted(ir_node *value)
{
    for (unsigned i = 0; i < CHAIN_DEPTH && is_conversion(value); i++)
        value = value->operands[0];
    return value;
}

bool subject_is_size(const subject *self, ir_node *value)
{
    return self->size && unconverted(value) == unconverted(self->size);
}

/* As in `v.size()`, if VALUE was computed by a library's function of that kind. */
static source_name size_call(const subject *self, ir_node *value)
{
    source_chain chain = self->host->chain_of(ir_definition(value));
    const source_frame *frame = users_frame(&chain);
    if (frame == chain.items || frame->is_library)
        return (source_name){0};
    expression call = expression_at(self->files, self->memory, frame->token);
    bool is_size = call.form == EXPRESSION_CALL && !call.is_in_macro &&
                   (strcmp(call.symbol, "size") == 0 || strcmp(call.symbol, "length") == 0);
    return (source_name){is_size ? call.whole : NULL, frame->function.id};
}

source_name subject_name(const subject *self, ir_node *value)
{
    for (unsigned i = 0; i < CHAIN_DEPTH && value->id; i++) {
        source_name name = self->host->name_of(value);
        if (!name.text && subject_is_size(self, value) && !self->written.is_in_macro)
            name = (source_name){self->size_text, self->frame->function.id};
        if (!name.text)
            name = size_call(self, value);
        if (name.text || !is_conversion(value))
            return name;
        range before = subject_range(self, value->operands[0]);
        if (op_may_overflow(&value->op, &before))
            break;
        value = value->operands[0];
    }
    return (source_name){0};
}

const char *subject_line(const subject *self, source_place place)
{
    const char *own = self->frame->place.file, *slash = strrchr(place.file, '/');
    if (own && strcmp(own, place.file) == 0)
        return text_format(self->memory, "line %u", place.line);
    return text_format(self->memory, "line %u of %s", place.line, slash ? slash + 1 : place.file);
}

const char *subject_line_of(const subject *self, const ir_node *statement)
{
    source_chain chain = self->host->chain_of(statement);
    source_place place = users_frame(&chain)->place;
    return place.line ? subject_line(self, place) : NULL;
}

const char *subject_quote(const subject *self, const char *text, const char *role)
{
    if (!text)
        return role;
    int length = (int)strlen(text);
    if (length <= LONGEST_QUOTE)
        return text_format(self->memory, "'%s'", text);
    for (length = LONGEST_QUOTE; length && (text[length] & 0xc0) == 0x80;)
        length--;
    return text_format(self->memory, "'%.*s...'", length, text);
}

unsigned subject_shift_limit(const subject *self, const requirement *wanted)
{
    enum { WIDEST = 128 };
    const linear *form = &wanted->form;
    int64_t factor = form->count == 1 ? form->terms[0].factor : 0;
    num limit = 0;
    if (wanted->kind == REQUIRE_NONNEGATIVE && factor == -1)
        limit = form->constant + 1;
    /* A count that has only one bad value is tested for that. */
    if (wanted->kind == REQUIRE_NONZERO && (factor == 1 || factor == -1))
        limit = -factor * form->constant;
    if (limit == 32 || limit == 64 || limit == WIDEST)
        return (unsigned)limit;
    /* For a constant, as in `1 << n`, GCC may check the value by a lower limit on the count.
       A limit of 1 or 2 is on the bits that are shifted out. */
    if (limit <= 2 || limit > WIDEST || !subject_is_written(self, EXPRESSION_BINARY, " << "))
        return 0;
    const char *name = subject_name(self, form->terms[0].name).text;
    bool is_value = isdigit((unsigned char)self->written.right[0]) ||
                    (name && strcmp(name, self->written.left) == 0);
    return is_value ? 0 : (unsigned)limit;
}

unsigned subject_unsigned_shift_width(const subject *self)
{
    const ir_check *check = self->check;
    if (check->form != FORM_BRANCH)
        return 0;
    ir_block *test = check->node->block;
    ir_block *passed = ir_read(ir_succ(test, ir_succ(test, 0) == check->failing)->to);
    source_place own = self->chain.items[0].place;
    for (const ir_node *node = passed->first; node; node = node->next) {
        if (node->kind != IR_OPERATION || (node->op.code != OP_SHL && node->op.code != OP_SHR))
            continue;
        source_place place = self->host->chain_of(node).items[0].place;
        if (place.line == own.line && place.column == own.column)
            return node->op.type->is_signed ? 0 : node->op.type->precision;
    }
    return 0;
}
