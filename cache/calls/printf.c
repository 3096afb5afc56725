#include "cache/calls/printf.h"

#include "ir/program.h"

typedef struct printf_function {
    const char *name;
    printf_signature signature;
} printf_function;

#define NONE NO_ARGUMENT
/* Each has a twin with a `v` that takes a va_list. */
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
    const ir_function *function = call->block->function;
    const char *name = function->calls->callee_of(call).library_name;
    *signature = (printf_signature){NONE, NONE, NONE, NONE, NONE};
    if (!(name && find_signature(name, signature)) &&
        !(function->text &&
          function->text->declared_format(call, &signature->format, &signature->first)))
        return false;
    return (unsigned)signature->format < call->arity;
}

typedef struct measurement {
    viewpoint at;
    const ir_node *call;
    const printf_signature *signature;
    format_target target;
    unsigned depth;
    printf_output *output;
} measurement;

format_target printf_target(ir_function *function)
{
    return (format_target){&function->pool, function->int_precision, function->pointer_precision,
                           .any_environment = !function->text};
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
    range values = query_at(m->at.query, argument, m->at.point);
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
    if (text->conversion == 's') {
        piece->string = strings_measure(m->at.query, m->call, piece->argument, is_wide, m->depth);
        piece->operands.string = piece->string.length;
    }
    /* Wide characters may not convert, and libraries differ over the others. */
    if (is_wide || (text->conversion && strchr("nbB", text->conversion)))
        m->output->is_dependable = false;
    /* The call fails on a precision that is no int, however little there is to print. */
    if (text->precision.written > plain->max)
        m->output->is_dependable = false;
    piece->length = format_length(&m->target, text, &piece->operands);
}

bool printf_measure(range_query *query, const ir_node *call, const printf_signature *signature,
                    unsigned depth, printf_output *output)
{
    ir_function *function = call->block->function;
    const char *format = strings_constant(query, call, (unsigned)signature->format);
    if (!format)
        return false;
    *output = (printf_output){.format = format, .is_dependable = true};
    format_target target = printf_target(function);
    measurement m = {viewpoint_before(query, call), call, signature, target, depth, output};
    format_parser parser = {.text = format};
    for (directive text; format_next(&parser, &text);) {
        printf_piece piece = {.text = text};
        measure_piece(&m, &piece);
        output->total = length_sum(output->total, piece.length);
        VECTOR_PUSH(ir_arena(function), output->pieces, piece);
    }
    output->is_cut_short = parser.is_malformed;
    if (parser.is_malformed) {
        output->total.most = UNBOUNDED;
        output->is_dependable = false;
    }
    return true;
}

static bool are_same_arguments(viewpoint at, ir_node *a, ir_node *b)
{
    if (!a || !b || a == b)
        return a && b;
    if (a->op.type != b->op.type || !linear_takes(a->op.type))
        return false;
    address first = {0}, second = {0};
    if (a->op.type->kind == TYPE_POINTER) {
        address_of_pointer(at, a, &first);
        address_of_pointer(at, b, &second);
        if (!address_shares_base(&first, &second))
            return false;
    } else {
        first.offset = form_of_value(at, a);
        second.offset = form_of_value(at, b);
    }
    linear apart = form_sum(first.offset, &second.offset, -1);
    return linear_is_zero(&apart);
}

bool printf_writes_same(range_query *query, ir_node *earlier, const ir_node *call)
{
    printf_signature its, own;
    if (ir_definition(earlier)->kind != IR_CALL || !printf_signature_of(earlier, &its) ||
        !printf_signature_of(call, &own) || earlier->arity - its.format != call->arity - own.format)
        return false;
    const char *its_format = strings_constant(query, earlier, (unsigned)its.format);
    const char *own_format = strings_constant(query, call, (unsigned)own.format);
    if (!its_format || !own_format || strcmp(its_format, own_format) != 0)
        return false;
    for (unsigned i = 1; own.first != NONE && own.format + i < call->arity; i++)
        if (!are_same_arguments(viewpoint_before(query, call), earlier->operands[its.format + i],
                                call->operands[own.format + i]))
            return false;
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

range printf_result(range_query *query, const ir_node *call, range values)
{
    const ir_function *function = call->block->function;
    const range_type *type = values->type;
    printf_signature signature;
    printf_output output;
    if (!function->trusts_printf || type->kind != TYPE_INTEGER || !type->is_signed ||
        type->precision != function->int_precision || !printf_signature_of(call, &signature) ||
        signature.destination == NONE ||
        !printf_measure(query, call, &signature, STRING_DEPTH, &output) || !output.is_dependable)
        return values;
    if (output.total.most <= PORTABLE_OUTPUT &&
        !may_reject_bound(query, call, signature.bound, type->max))
        return irange_clamp(values, output.total.least, output.total.most);
    /* For a warning, "unknown" must not come to look like a bound that somebody chose. */
    if (output.total.most > type->max)
        return values;
    return range_intersect(values,
                           range_union(irange_between(type, output.total.least, output.total.most),
                                       irange_between(type, type->min, -1)));
}
