#include "cache/calls/library.h"

#include "range-ops/frange.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { ARG0 = 1, ARG1 = 2, ARG2 = 4 };
enum { NO_LIMIT = INT_MIN, HALF_OF_MEMORY = INT_MAX };

/* Tells a library function that is not a built-in from a user's function of the same name. */
typedef struct prototype {
    enum { BUILT_IN, ISO, POSIX } standard;
    /* A letter for the result and each parameter: int, pointer, size_t (z), ssize_t or off_t. */
    const char *letters;
} prototype;

typedef struct promise {
    const char *name;
    prototype declared;
    /* Limits on an integer result. */
    int least, most;
    result_bound bounds[2];
} promise;

#define AT_LEAST(summed) .side = 1, .arguments = (summed)
#define AT_MOST(summed) .side = -1, .arguments = (summed)
#define FOUND_FROM(summed) AT_LEAST(summed), .only_on_success = true
#define FOUND_BELOW(summed) AT_MOST(summed), .gap = -1, .only_on_success = true

/* Sorted by name, for bsearch. */
static const promise promises[] = {
    {"fgetc", {ISO, "ip"}, -1, UCHAR_MAX, {{0}}},
    {"fread", {ISO, "zpzzp"}, 0, NO_LIMIT, {{AT_MOST(ARG2)}}},
    {"fwrite", {ISO, "zpzzp"}, 0, NO_LIMIT, {{AT_MOST(ARG2)}}},
    {"getc", {ISO, "ip"}, -1, UCHAR_MAX, {{0}}},
    {"getchar", {ISO, "i"}, -1, UCHAR_MAX, {{0}}},
    {"memchr",
     {BUILT_IN, NULL},
     NO_LIMIT,
     NO_LIMIT,
     {{FOUND_FROM(ARG0)}, {FOUND_BELOW(ARG0 | ARG2)}}},
    {"memcpy", {BUILT_IN, NULL}, NO_LIMIT, NO_LIMIT, {{AT_LEAST(ARG0)}, {AT_MOST(ARG0)}}},
    {"memmove", {BUILT_IN, NULL}, NO_LIMIT, NO_LIMIT, {{AT_LEAST(ARG0)}, {AT_MOST(ARG0)}}},
    {"mempcpy",
     {BUILT_IN, NULL},
     NO_LIMIT,
     NO_LIMIT,
     {{AT_LEAST(ARG0 | ARG2)}, {AT_MOST(ARG0 | ARG2)}}},
    {"memrchr",
     {POSIX, "ppiz"},
     NO_LIMIT,
     NO_LIMIT,
     {{FOUND_FROM(ARG0)}, {FOUND_BELOW(ARG0 | ARG2)}}},
    {"memset", {BUILT_IN, NULL}, NO_LIMIT, NO_LIMIT, {{AT_LEAST(ARG0)}, {AT_MOST(ARG0)}}},
    {"pread", {POSIX, "sipzo"}, -1, NO_LIMIT, {{AT_MOST(ARG2)}}},
    {"pwrite", {POSIX, "sipzo"}, -1, NO_LIMIT, {{AT_MOST(ARG2)}}},
    {"rand", {ISO, "i"}, 0, NO_LIMIT, {{0}}},
    {"read", {POSIX, "sipz"}, -1, NO_LIMIT, {{AT_MOST(ARG2)}}},
    {"readlink", {POSIX, "sppz"}, -1, NO_LIMIT, {{AT_MOST(ARG2)}}},
    /* With MSG_TRUNC, recv reports more than it has stored. */
    {"recv", {POSIX, "sipzi"}, -1, NO_LIMIT, {{0}}},
    {"send", {POSIX, "sipzi"}, -1, NO_LIMIT, {{AT_MOST(ARG2)}}},
    {"stpcpy", {BUILT_IN, NULL}, NO_LIMIT, NO_LIMIT, {{AT_LEAST(ARG0)}}},
    {"stpncpy", {BUILT_IN, NULL}, NO_LIMIT, NO_LIMIT, {{AT_LEAST(ARG0)}, {AT_MOST(ARG0 | ARG2)}}},
    {"strchr", {BUILT_IN, NULL}, NO_LIMIT, NO_LIMIT, {{FOUND_FROM(ARG0)}}},
    {"strcspn", {BUILT_IN, NULL}, 0, HALF_OF_MEMORY, {{0}}},
    {"strftime", {ISO, "zpzpp"}, 0, NO_LIMIT, {{AT_MOST(ARG1)}}},
    {"strnlen", {BUILT_IN, NULL}, 0, HALF_OF_MEMORY, {{AT_MOST(ARG1)}}},
    {"strpbrk", {BUILT_IN, NULL}, NO_LIMIT, NO_LIMIT, {{FOUND_FROM(ARG0)}}},
    {"strrchr", {BUILT_IN, NULL}, NO_LIMIT, NO_LIMIT, {{FOUND_FROM(ARG0)}}},
    {"strspn", {BUILT_IN, NULL}, 0, HALF_OF_MEMORY, {{0}}},
    {"strstr", {BUILT_IN, NULL}, NO_LIMIT, NO_LIMIT, {{FOUND_FROM(ARG0)}}},
    {"write", {POSIX, "sipz"}, -1, NO_LIMIT, {{AT_MOST(ARG2)}}},
};

static int compare_name(const void *name, const void *entry)
{
    return strcmp(name, ((const promise *)entry)->name);
}

static const promise *promise_of(const char *name)
{
    return bsearch(name, promises, sizeof promises / sizeof *promises, sizeof *promises,
                   compare_name);
}

static bool has_type(const ir_function *function, const ir_node *value, char letter)
{
    const range_type *type = value ? value->op.type : NULL;
    if (!type || type->kind != (letter == 'p' ? TYPE_POINTER : TYPE_INTEGER))
        return false;
    if (letter == 'i')
        return type->is_signed && type->precision == function->int_precision;
    if (letter == 'o')
        return type->is_signed && type->precision >= function->pointer_precision;
    return type->is_signed == (letter == 's') && type->precision == function->pointer_precision;
}

bool library_has(const char *name, const ir_node *call, bool is_strict_standard)
{
    const promise *found = promise_of(name);
    if (!found || !found->declared.letters ||
        (is_strict_standard && found->declared.standard != ISO))
        return false;
    const char *letters = found->declared.letters;
    bool fits =
        strlen(letters) == call->arity + 1 && has_type(call->block->function, call, *letters);
    for (unsigned i = 0; fits && i < call->arity; i++)
        fits = has_type(call->block->function, call->operands[i], letters[i + 1]);
    return fits;
}

bool library_summary(const char *name, const range_type *type, call_summary *summary)
{
    const promise *found = promise_of(name);
    if (!found || type->kind == TYPE_FLOAT || !num_is_small(type->max) ||
        (found->least == -1 && !type->is_signed))
        return false;
    num most = found->most == NO_LIMIT         ? type->max
               : found->most == HALF_OF_MEMORY ? type->mask / 2
                                               : found->most;
    *summary = (call_summary){
        .result = irange_between(type, found->least == NO_LIMIT ? type->min : found->least, most),
    };
    for (unsigned i = 0; i < 2 && found->bounds[i].side; i++)
        summary->bounds[summary->bound_count++] = found->bounds[i];
    return true;
}

/* Whether NAME is FAMILY's function for float, double or long double. */
static bool is_one_of(const char *name, const char *family)
{
    size_t length = strlen(family);
    return !strncmp(name, family, length) &&
           (!name[length] || (strchr("fl", name[length]) && !name[length + 1]));
}

static range rounded_to_integer(opcode code, const range_type *type, range x)
{
    range rounded = op_fold(&(operation){.type = x->type, .code = code}, &x);
    return op_fold(&(operation){.type = type, .code = OP_CONVERT}, &rounded);
}

/* A remainder has the dividend's sign, and is no larger than either operand. */
static range remainder_of(range x, range y)
{
    if (!x->count || !y->count)
        return x->type->varying;
    double most = fmax(fabs(y->real.low), fabs(y->real.high));
    return frange_between(x->type, signbit(x->real.low) ? fmax(x->real.low, -most) : 0.0,
                          signbit(x->real.high) ? -0.0 : fmin(x->real.high, most),
                          x->maybe_nan || y->maybe_nan || isinf(x->real.low) ||
                              isinf(x->real.high) || (y->real.low <= 0 && y->real.high >= 0));
}

range library_math(const char *name, const range_type *type, const range *operands, unsigned count)
{
    range x = operands[0];
    if (count == 1 && type->kind == TYPE_INTEGER) {
        if (is_one_of(name, "lround") || is_one_of(name, "llround"))
            return rounded_to_integer(OP_ROUND, type, x);
        if (is_one_of(name, "lrint") || is_one_of(name, "llrint"))
            return rounded_to_integer(OP_RINT, type, x);
    }
    if (x->type != type || type->format.dynamic_rounding)
        return type->varying;
    if (count == 1 && (is_one_of(name, "tanh") || is_one_of(name, "erf")))
        return frange_between(type, -1, 1, x->maybe_nan);
    if (count == 2 && operands[1]->type == type && is_one_of(name, "fmod"))
        return remainder_of(x, operands[1]);
    return type->varying;
}
