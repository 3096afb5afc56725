#include "cache/calls/printf.h"

#include "ir/program.h"

typedef struct printf_function {
    const char *name;
    printf_signature signature;
} printf_function;

#define NONE NO_ARGUMENT
/* Each also has a variant with the prefix `v`, which takes a va_list. */
static const printf_function functions[] = {
    {"sprintf", {0, NONE, NONE, 1, 2}},
    {"snprintf", {0, 1, NONE, 2, 3}},
    {"sprintf_chk", {0, NONE, 2, 3, 4}},
    {"snprintf_chk", {0, 1, 3, 4, 5}},
    {"printf", {NONE, NONE, NONE, 0, 1}},
    {"printf_unlocked", {NONE, NONE, NONE, 0, 1}},
    {"printf_chk", {NONE, NONE, NONE, 1, 2}},
    {"fprintf", {NONE, NONE, NONE, 1, 2}},
    {"fprintf_unlocked", {NONE, NONE, NONE, 1, 2}},
    {"fprintf_chk", {NONE, NONE, NONE, 2, 3}},
};

static bool find_signature(const char *name, printf_signature *signature)
{
    name += strspn(name, "_");
    bool takes_list = *name == 'v';
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (strcmp(name + takes_list, functions[i].name) == 0) {
            *signature = functions[i].signature;
            signature->first = takes_list ? NONE : signature->first;
            return true;
        }
    }
    return false;
}

bool printf_signature_of(const ir_node *call, printf_signature *signature)
{
    const char *name = call->block->function->calls->callee_of(call).library_name;
    return name && find_signature(name, signature) && (unsigned)signature->format < call->arity;
}

static const char *literal_text(range_query *query, const ir_node *call, unsigned argument)
{
    (void)query;
    return call->block->function->calls->string_argument(call, argument);
}

static void measure_literal(const printf_reader *self, range_query *query, const ir_node *call,
                            printf_piece *piece, bool is_wide)
{
    (void)self;
    const char *text = NULL;
    if (!is_wide && piece->argument && piece->argument->op.type->kind == TYPE_POINTER)
        for (unsigned i = 0; !text && i < call->arity; i++)
            text = call->operands[i] == piece->argument ? literal_text(query, call, i) : NULL;
    piece->operands.string = text ? length_between(strlen(text), strlen(text)) : length_unknown();
}

const printf_reader printf_literals = {literal_text, measure_literal, .any_environment = true};

typedef struct measurement {
    const printf_reader *reader;
    range_query *query;
    const ir_node *call;
    const printf_signature *signature;
    format_target target;
    printf_output *output;
} measurement;

format_target printf_target(const printf_reader *reader, ir_function *function)
{
    return (format_target){&function->pool, function->int_precision, function->pointer_precision,
                           reader->any_environment};
}

ir_node *printf_argument(const ir_node *call, const printf_signature *signature, int number)
{
    bool is_there = signature->first != NONE && number != NONE &&
                    (int64_t)signature->first + number < call->arity;
    return is_there ? call->operands[signature->first + number] : NULL;
}

/* EXPECTED is the type that the library will read. */
static range argument_values(const measurement *m, int number, const range_type *expected)
{
    ir_node *argument = printf_argument(m->call, m->signature, number);
    if (!argument)
        return NULL;
    const range_type *type = argument->op.type;
    bool is_real = expected->kind == TYPE_FLOAT;
    if ((type->kind == TYPE_FLOAT) != is_real ||
        (is_real ? type->format.digits != expected->format.digits
                 : type->precision != num_max(expected->precision, m->target.int_precision)))
        m->output->is_dependable = false;
    range values = query_at(m->query, argument, ir_before(m->call));
    return range_is_empty(values) ? NULL : values;
}

static void measure_piece(const measurement *m, printf_piece *piece)
{
    const directive *text = &piece->text;
    const range_type *plain = type_integer(m->target.pool, m->target.int_precision, true);
    const range_type *type = format_value_type(&m->target, text);
    bool is_wide = text->size != SIZE_PLAIN && !type;
    piece->argument = printf_argument(m->call, m->signature, text->argument);
    piece->operands.width = argument_values(m, text->width.argument, plain);
    piece->operands.precision = argument_values(m, text->precision.argument, plain);
    if (type || text->conversion == 'c')
        piece->operands.value = argument_values(m, text->argument, type ? type : plain);
    if (type && m->reader->expect_number && m->signature->destination != NONE)
        m->reader->expect_number(m->query, m->call, piece);
    if (text->conversion == 's')
        m->reader->measure_string(m->reader, m->query, m->call, piece, is_wide);
    /* Converting a wide character may fail, and libraries differ over %n, %b and %B. */
    if (is_wide || (text->conversion && strchr("nbB", text->conversion)))
        m->output->is_dependable = false;
    /* The call fails if the precision does not fit in an int, however little it would print. */
    if (text->precision.written > plain->max)
        m->output->is_dependable = false;
    piece->length = format_length(&m->target, text, &piece->operands);
}

bool printf_measure(const printf_reader *reader, range_query *query, const ir_node *call,
                    const printf_signature *signature, printf_output *output)
{
    ir_function *function = call->block->function;
    const char *format = reader->constant(query, call, (unsigned)signature->format);
    if (!format)
        return false;
    *output = (printf_output){.format = format, .is_dependable = true};
    measurement m = {reader, query, call, signature, printf_target(reader, function), output};
    format_parser parser = {.text = format};
    for (directive text; format_next(&parser, &text);) {
        printf_piece piece = {.text = text};
        measure_piece(&m, &piece);
        output->total = length_sum(output->total, piece.length);
        if (reader->lists_pieces)
            VECTOR_PUSH(ir_arena(function), output->pieces, piece);
    }
    output->is_cut_short = parser.is_malformed;
    if (parser.is_malformed) {
        output->total.most = UNBOUNDED;
        output->is_dependable = false;
    }
    return true;
}

/* POSIX lets snprintf fail if it is offered more than INT_MAX bytes. */
static bool may_reject_bound(range_query *query, const ir_node *call, int bound, num int_max)
{
    if (bound == NONE)
        return false;
    range sizes =
        call->operands[bound] ? query_at(query, call->operands[bound], ir_before(call)) : NULL;
    return !sizes || sizes->type->kind != TYPE_INTEGER ||
           !range_within(sizes, irange_between(sizes->type, 0, int_max));
}

range printf_result(const printf_reader *reader, range_query *query, const ir_node *call,
                    range values)
{
    const ir_function *function = call->block->function;
    const range_type *type = values->type;
    printf_signature signature;
    printf_output output;
    if (!function->trusts_printf || type->kind != TYPE_INTEGER || !type->is_signed ||
        type->precision != function->int_precision || !printf_signature_of(call, &signature) ||
        signature.destination == NONE ||
        !printf_measure(reader, query, call, &signature, &output) || !output.is_dependable)
        return values;
    if (output.total.most <= PORTABLE_OUTPUT &&
        !may_reject_bound(query, call, signature.bound, type->max))
        return irange_clamp(values, output.total.least, output.total.most);
    /* Leave an unbounded result alone, or a warning would take the type's limit for a real
       bound. */
    if (output.total.most > type->max)
        return values;
    return range_intersect(values,
                           range_union(irange_between(type, output.total.least, output.total.most),
                                       irange_between(type, type->min, -1)));
}
