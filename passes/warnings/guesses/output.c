#include "passes/warnings/guesses/output.h"

#include "passes/warnings/guesses/numbers.h"

/* A floating value that nothing bounds is expected to have no more digits than an integer. */
enum { MOST_DIGITS = 20 };

static void measure_string(const printf_reader *self, range_query *query, const ir_node *call,
                           printf_piece *piece, bool is_wide)
{
    unsigned depth = ((const output_reader *)self)->depth;
    string_facts facts = strings_measure(query, call, piece->argument, is_wide, depth);
    if (self->lists_pieces)
        piece->string = ARENA_COPY(ir_arena(call->block->function), &facts);
    piece->operands.string = facts.length;
}

const output_reader usual_output = {
    {strings_constant, measure_string, numbers_expect, .any_environment = false}, STRING_DEPTH};

bool output_signature_of(const ir_node *call, printf_signature *signature)
{
    if (printf_signature_of(call, signature))
        return true;
    *signature =
        (printf_signature){NO_ARGUMENT, NO_ARGUMENT, NO_ARGUMENT, NO_ARGUMENT, NO_ARGUMENT};
    return call->block->function->guesses->declared_format(call, &signature->format,
                                                           &signature->first) &&
           (unsigned)signature->format < call->arity;
}

bool output_measure(range_query *query, const ir_node *call, const printf_signature *signature,
                    printf_output *output)
{
    output_reader reader = usual_output;
    reader.base.lists_pieces = true;
    return printf_measure(&reader.base, query, call, signature, output);
}

string_facts output_string(range_query *query, const ir_node *call,
                           const printf_signature *signature, unsigned depth)
{
    output_reader reader = {usual_output.base, depth};
    reader.base.lists_pieces = true;
    printf_output output;
    if (!printf_measure(&reader.base, query, call, signature, &output) || output.is_cut_short)
        return string_unknown();
    text_length total = length_between(0, 0);
    for (unsigned i = 0; i < output.pieces.count; i++) {
        const printf_piece *piece = &output.pieces.items[i];
        bool is_real = piece->operands.value && piece->operands.value->type->kind == TYPE_FLOAT;
        num most = is_real ? piece->length.likely + MOST_DIGITS : UNBOUNDED;
        total = length_sum(total, length_clamp(piece->length, 0, most));
    }
    return string_of_length(total, STRING_WRITTEN);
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

bool output_is_same(range_query *query, ir_node *earlier, const ir_node *call)
{
    printf_signature its, own;
    if (ir_definition(earlier)->kind != IR_CALL || !output_signature_of(earlier, &its) ||
        !output_signature_of(call, &own) || earlier->arity - its.format != call->arity - own.format)
        return false;
    const char *its_format = strings_constant(query, earlier, (unsigned)its.format);
    const char *own_format = strings_constant(query, call, (unsigned)own.format);
    if (!its_format || !own_format || strcmp(its_format, own_format) != 0)
        return false;
    for (unsigned i = 1; own.first != NO_ARGUMENT && own.format + i < call->arity; i++)
        if (!are_same_arguments(viewpoint_before(query, call), earlier->operands[its.format + i],
                                call->operands[own.format + i]))
            return false;
    return true;
}
