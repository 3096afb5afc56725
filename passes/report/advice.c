/* The advice that keeps the most protection comes first: a local copy, then an assertion before a
   loop, and last an expression that cannot fail.

   An assertion is found by bounding the part of a requirement that changes in the loop.  For `a[i]`
   with 4096 elements the requirement is `4095 - i >= 0`.  The ranger shows `-i + n - 1 >= 0` for
   the `n` of the loop's test, so `4096 - n >= 0` is enough. */
#include "passes/report/advice.h"

#include "gori/chain.h"
#include "ir/order.h"
#include "passes/report/obstacles.h"

#include <ctype.h>

/* The farthest that a counter is taken to lie from its bound, and the largest bound from a range.
 */
enum { MAX_OFFSET = 64, MAX_CONSTANT = 1 << 24, MAX_DOMINATORS = 16 };
/* A longer expression is not written out again. */
enum { LONGEST_REWRITE = 60 };

typedef struct hoisting {
    const subject *check;
    ir_block *header;
    /* The function that declares the names used so far, or 0. */
    unsigned scope;
    /* Set if one of them needs a local copy. */
    reload changed;
} hoisting;

static const char *local_copy(const subject *check, ir_node *value)
{
    if (subject_is_size(check, value)) {
        bool is_call = check->written.form == EXPRESSION_CALL;
        const char *object = check->written.left;
        size_t length = strlen(object);
        bool is_pointer = is_call && length > 2 && object[length - 1] == '>';
        return text_format(check->memory, "make a std::span of '%s%.*s'", is_pointer ? "*" : "",
                           (int)(length - (is_call && length) - is_pointer), object);
    }
    const char *name = subject_name(check, unconverted(value)).text;
    return name ? text_format(check->memory, "copy '%s' to a local variable", name) : NULL;
}

static const char *advise_copy(const subject *check)
{
    reload found;
    if (!obstacle_reload(check, &found))
        return NULL;
    const char *copy = local_copy(check, found.value), *line = subject_line_of(check, found.test);
    return copy && line ? text_format(check->memory,
                                      "%s before %s, and use that both there and here", copy, line)
                        : NULL;
}

/* Whether VALUE is a plain variable that is set in the loop or on its first line. */
static bool is_declared_inside(const hoisting *self, ir_node *value, source_name name)
{
    if (!name.scope || strpbrk(name.text, ".>*") || ir_definition(value)->kind == IR_PARAMETER)
        return false;
    const ir_node *test = ir_read(self->header)->last;
    const char *own = subject_line_of(self->check, value),
               *loop = test ? subject_line_of(self->check, test) : NULL;
    return !ir_is_defined_above(value, self->header) || (own && loop && strcmp(own, loop) == 0);
}

/* The user's name for VALUE, if the loop leaves it alone and it fits with the names so far. */
static const char *fixed_name(hoisting *self, ir_node *value)
{
    reload changed = self->changed;
    source_name name = subject_name(self->check, value);
    if (!name.text || is_declared_inside(self, value, name) ||
        value->op.type->kind != TYPE_INTEGER ||
        (name.scope && self->scope && name.scope != self->scope) ||
        !obstacle_is_invariant(self->check, value, self->header, &changed) ||
        (self->changed.value && changed.value != self->changed.value))
        return NULL;
    self->scope = name.scope ? name.scope : self->scope;
    self->changed = changed;
    return name.text;
}

static interval values_at_entry(const hoisting *self, ir_node *value)
{
    if (!ir_is_defined_above(value, self->header))
        return irange_hull_or_type(ranger_of(self->check->engine, value));
    return irange_hull_or_type(ranger_at(self->check->engine, value, ir_start(self->header)));
}

/* `FACTOR * VALUE + CONSTANT >= 0` in C. */
static const char *spell_bound(hoisting *self, ir_node *value, num factor, num constant)
{
    arena *memory = self->check->memory;
    num bound = factor > 0 ? num_div(memory, -constant, factor, ROUND_UP)
                           : num_div(memory, constant, -factor, ROUND_DOWN);
    /* A test of a signed value as unsigned has two ends. */
    ir_node *source = unconverted(value);
    bool has_two_ends = factor < 0 && !value->op.type->is_signed && source->op.type->is_signed &&
                        source->op.type->precision <= value->op.type->precision &&
                        !subject_name(self->check, value).text;
    value = has_two_ends ? source : value;
    const char *name = fixed_name(self, value);
    interval values = values_at_entry(self, value);
    if (!name || (factor > 0 ? bound > values.high : bound < values.low))
        return NULL;
    const char *test = text_format(memory, "%s %s %s", name,
                                   factor > 0 ? ">=" : "<=", text_of_number(memory, bound));
    return has_two_ends ? text_format(memory, "%s >= 0 && %s", name, test) : test;
}

static bool counts_elements(ir_node *value)
{
    return chain_continues(unconverted(value)) && unconverted(value)->op.code == OP_EXACT_DIV;
}

/* `FORM >= 0` in C, if that takes no arithmetic, which might overflow. */
static const char *spell(hoisting *self, const linear *form)
{
    const term *terms = form->terms;
    if (form->invalid || !form->count || form->count > 2)
        return NULL;
    if (form->count == 1)
        return spell_bound(self, terms[0].name, terms[0].factor, form->constant);
    const term *low = &terms[terms[0].factor > 0], *high = &terms[terms[0].factor < 0];
    /* C would compare a negative upper bound as unsigned. */
    bool is_mixed = !low->name->op.type->is_signed && values_at_entry(self, high->name).low < 0 &&
                    !subject_is_size(self->check, high->name);
    if (low->factor != -1 || high->factor != 1 || form->constant < -1 || form->constant > 0 ||
        is_mixed)
        return NULL;
    /* GCC turns a comparison of two vectors' sizes into one of their bytes, from which the ranger
       does not find its way back. */
    if (counts_elements(low->name) && counts_elements(high->name))
        return NULL;
    const char *smaller = fixed_name(self, low->name), *larger = fixed_name(self, high->name);
    return smaller && larger ? text_format(self->check->memory, "%s %s %s", smaller,
                                           form->constant ? "<" : "<=", larger)
                             : NULL;
}

/* Adds to FORM the least constant up to MAX_OFFSET that makes it provably not negative. */
static bool make_provable(const subject *check, linear *form)
{
    ir_point point = ir_before(check->check->node);
    num low = -MAX_OFFSET, high = MAX_OFFSET;
    form->constant = high;
    ranger_forgive_waste(check->engine);
    if (form->invalid || !ranger_shows(check->engine, form, point))
        return false;
    while (low < high) {
        form->constant = low + (high - low) / 2;
        if (ranger_shows(check->engine, form, point))
            high = form->constant;
        else
            low = form->constant + 1;
    }
    form->constant = high;
    return true;
}

/* What the counters in CHANGING start from, and what the loop's tests before the check read. */
static void list_bounds(const hoisting *self, const linear *changing, name_list *bounds)
{
    for (const term *t = changing->terms; t < changing->terms + changing->count; t++) {
        ir_node *counter = ir_definition(unconverted(t->name));
        for (unsigned i = 0; counter->kind == IR_PHI && i < counter->arity; i++)
            if (counter->operands[i]->id && !ir_is_back_edge(&counter->block->preds[i]))
                chain_add(counter->operands[i], bounds);
    }
    ir_block *block = ir_read(self->check->check->node->block);
    for (unsigned i = 0; i < MAX_DOMINATORS && block != self->header; i++) {
        block = ir_read(block->dominator);
        for (unsigned k = 0; block->branch && k < block->branch->arity; k++)
            chain_add(block->branch->operands[k], bounds);
    }
}

/* Spells `GOAL - PROVED >= 0`, and leaves SELF alone if it cannot. */
static const char *try_spelling(hoisting *self, const linear *goal, const linear *proved)
{
    hoisting trial = *self;
    linear rest = *goal;
    linear_add(&rest, proved, -1);
    const char *test = spell(&trial, &rest);
    if (test)
        *self = trial;
    return test;
}

/* A test of values that the loop leaves alone, which implies `GOAL >= 0`. */
static const char *sufficient_test(hoisting *self, const linear *goal)
{
    linear changing = {0};
    num lowest = 0;
    for (const term *t = goal->terms; t < goal->terms + goal->count; t++) {
        reload unused;
        if (obstacle_is_invariant(self->check, t->name, self->header, &unused))
            continue;
        linear_add_term(&changing, t->name, t->factor);
        interval values = irange_hull_or_type(subject_range(self->check, t->name));
        lowest += t->factor * (t->factor > 0 ? values.low : values.high);
    }
    if (!changing.count)
        return try_spelling(self, goal, &changing);
    name_list bounds = {0};
    list_bounds(self, &changing, &bounds);
    for (unsigned i = 0; i < bounds.count; i++) {
        hoisting trial = *self;
        linear proved = changing;
        linear_add_term(&proved, bounds.names[i], -changing.terms[0].factor);
        const char *test =
            fixed_name(&trial, bounds.names[i]) && make_provable(self->check, &proved)
                ? try_spelling(self, goal, &proved)
                : NULL;
        if (test)
            return test;
    }
    changing.constant = -lowest;
    return -MAX_CONSTANT < lowest && lowest < MAX_CONSTANT ? try_spelling(self, goal, &changing)
                                                           : NULL;
}

/* Its first requirement is a divisor other than 0.  A positive one meets the others too. */
static bool is_signed_division(const subject *check)
{
    return check->kind == CHECK_DIVISION && check->open.count > 1;
}

static const char *test_for(hoisting *self, const requirement *wanted)
{
    const subject *check = self->check;
    linear goal;
    ranger_open(check->engine, &wanted->form, ir_before(check->check->node), &goal);
    if (wanted->kind == REQUIRE_NONNEGATIVE && !goal.invalid)
        return sufficient_test(self, &goal);
    if (wanted->kind != REQUIRE_NONZERO || wanted->form.count != 1 || wanted->form.constant)
        return NULL;
    const char *name = fixed_name(self, wanted->form.terms[0].name);
    return name ? text_format(check->memory, is_signed_division(check) ? "%s > 0" : "%s != 0", name)
                : NULL;
}

/* The line of the loop, or of the call that it was inlined from, in the function of SELF's names.
 */
static const char *line_before_loop(const hoisting *self)
{
    const subject *check = self->check;
    source_chain chain = check->host->chain_of(ir_read(self->header)->last);
    for (const source_frame *frame = chain.items; frame < chain.items + chain.count; frame++)
        if (frame->place.line && !frame->is_library &&
            (!self->scope || frame->function.id == self->scope))
            return subject_line(check, frame->place);
    return NULL;
}

static const char *assertion_before(const subject *check, ir_block *header)
{
    hoisting self = {check, .header = header};
    const char *tests = NULL;
    for (unsigned i = 0; i < (is_signed_division(check) ? 1 : check->open.count); i++) {
        const char *test = test_for(&self, &check->open.items[i]);
        if (!test)
            return NULL;
        tests = text_join(check->memory, tests, " && ", test);
    }
    const char *line = ir_read(header)->last ? line_before_loop(&self) : NULL;
    const char *copy = self.changed.value ? local_copy(check, self.changed.value) : "";
    if (!line || !copy)
        return NULL;
    const char *advice = text_format(check->memory, "add assert(%s) before %s", tests, line);
    return *copy
               ? text_format(check->memory, "%s, %s there, and use that in the loop", advice, copy)
               : advice;
}

static const char *advise_assertion(const subject *check)
{
    const char *advice = NULL;
    ir_block *header;
    for (unsigned depth = 0;
         !advice && (header = check->host->loop_around(check->check->node->block, depth)); depth++)
        advice = assertion_before(check, header);
    return advice;
}

static const char *wrapped(const subject *check, const char *operand, bool is_compound)
{
    return is_compound ? text_format(check->memory, "(%s)", operand) : operand;
}

static bool is_short(const subject *check)
{
    return strlen(check->written.whole) <= LONGEST_REWRITE;
}

/* For a subscript or a shift. */
static const char *advise_mask(const subject *check, num size)
{
    const expression *written = &check->written;
    arena *memory = check->memory;
    if (size < 2 || (size & (size - 1)))
        return NULL;
    const char *mask = text_of_number(memory, size - 1);
    const char *masked = text_format(
        memory, "%s & %s", wrapped(check, written->right, written->is_right_compound), mask);
    bool is_shift = written->form == EXPRESSION_BINARY;
    if (!is_short(check) || written->form == EXPRESSION_CALL)
        return text_format(memory, "mask the %s with %s, if it may wrap",
                           is_shift ? "count" : "index", mask);
    if (is_shift)
        return text_format(memory, "write %s %s (%s), if the count may wrap", written->left,
                           written->symbol, masked);
    return text_format(memory, "write %s[%s], if the index may wrap", written->left, masked);
}

static const char *advise_cast(const subject *check, const char *type)
{
    const expression *written = &check->written;
    if (!is_short(check))
        return text_format(check->memory, "cast an operand of its '%s' to %s", written->symbol,
                           type);
    if (written->form == EXPRESSION_UNARY)
        return text_format(check->memory, "write -(%s)%s", type, written->left);
    return text_format(check->memory, "write (%s)%s %s %s", type,
                       wrapped(check, written->left, written->is_left_compound), written->symbol,
                       written->right);
}

static const char *advise_arithmetic(const subject *check)
{
    enum { NARROW = 32, WIDE = 64 };
    const expression *written = &check->written;
    unsigned precision = check->check->node->op.type->precision;
    if (precision > WIDE)
        return NULL;
    bool assigns = strlen(written->symbol) > 1;
    if (assigns && written->form == EXPRESSION_BINARY && is_short(check))
        return text_format(check->memory, "write %s %s (unsigned%s)%s, if it may wrap",
                           written->left, written->symbol, precision > NARROW ? " long long" : "",
                           wrapped(check, written->right, written->is_right_compound));
    if (assigns)
        return text_format(check->memory, "make '%s' an unsigned %s, if it may wrap", written->left,
                           precision > NARROW ? "long long" : "int");
    return precision <= NARROW ? advise_cast(check, "long long")
                               : text_join(check->memory, advise_cast(check, "unsigned long long"),
                                           ", ", "if it may wrap");
}

static const char *advise_shift(const subject *check)
{
    enum { NARROWEST = 32 };
    unsigned unsigned_width = subject_unsigned_shift_width(check);
    if (unsigned_width && !isdigit((unsigned char)check->written.right[0]))
        return advise_mask(check, unsigned_width);
    unsigned limit = 0, width = NARROWEST;
    bool checks_value = false;
    for (unsigned i = 0; i < check->open.count; i++) {
        unsigned own = subject_shift_limit(check, &check->open.items[i]);
        checks_value = checks_value || !own;
        limit = own > limit ? own : limit;
    }
    while (width < limit)
        width *= 2;
    checks_value = checks_value || limit < width;
    bool is_signed_literal = check->written.symbol[0] == '<' && !check->written.is_left_compound &&
                             isdigit((unsigned char)check->written.left[0]) &&
                             !strpbrk(check->written.left, "uU");
    if (limit && is_signed_literal && is_short(check)) {
        subject as_unsigned = *check;
        as_unsigned.written.left = text_format(check->memory, "%su", check->written.left);
        return advise_mask(&as_unsigned, width);
    }
    const char *mask = limit ? advise_mask(check, width) : NULL;
    if (!checks_value)
        return mask;
    if (check->written.symbol[0] == '>')
        return NULL;
    const char *cast = text_format(check->memory, "make %s unsigned",
                                   subject_quote(check, check->written.left, NULL));
    return text_join(check->memory, cast, ", and ", mask);
}

static const char *advise_rewriting(const subject *check)
{
    const ir_sum *limit = &check->check->limit;
    if (check->size_text && check->size && ir_is_number(check->size))
        return advise_mask(check, check->open.items[0].form.constant + 1);
    if (check->frame != check->chain.items)
        return NULL;
    if (check->kind == CHECK_BOUNDS && check->written.form == EXPRESSION_SUBSCRIPT && !limit->count)
        return advise_mask(check, limit->constant + !check->check->allows_end);
    if (check->kind == CHECK_SHIFT &&
        subject_is_written(check, EXPRESSION_BINARY, " << >> <<= >>= "))
        return advise_shift(check);
    bool is_overflow = check->kind == CHECK_OVERFLOW || check->kind == CHECK_TRAPV;
    return is_overflow && subject_is_arithmetic(check) ? advise_arithmetic(check) : NULL;
}

const char *advice_for(const subject *check)
{
    if (!check->open.count || check->frame->is_library)
        return NULL;
    const char *advice = advise_copy(check);
    advice = advice ? advice : advise_assertion(check);
    if (advice)
        return advice;
    advice = advise_rewriting(check);
    if (!advice || !check->written.is_in_macro)
        return advice;
    return text_format(check->memory, "in the macro at %s, %s",
                       subject_line(check, check->frame->token), advice);
}
