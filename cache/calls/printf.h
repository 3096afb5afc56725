/* A call of the printf family: which argument is which, and how much each directive writes. */
#ifndef RANGER_PRINTF_H
#define RANGER_PRINTF_H

#include "gori/query.h"
#include "range-ops/format.h"

/* Indices of arguments, or NO_ARGUMENT.  A function that takes a va_list has no FIRST. */
typedef struct printf_signature {
    int destination, bound, object_size, format, first;
} printf_signature;

typedef struct printf_piece {
    directive text;
    /* Null if it is missing or not tracked. */
    ir_node *argument;
    format_operands operands;
    /* For a string: what else its reader has found out, or null. */
    const struct string_facts *string;
    text_length length;
} printf_piece;

typedef struct printf_output {
    const char *format;
    /* Empty unless the reader lists them. */
    VECTOR(printf_piece) pieces;
    /* Without the terminating nul. */
    text_length total;
    /* The format is malformed beyond the last piece. */
    bool is_cut_short;
    /* Every argument has the type that its directive asks for, and none can make the call fail. */
    bool is_dependable;
} printf_output;

/* Where the format and the lengths of string arguments come from. */
typedef struct printf_reader {
    /* The text of an argument that is a constant string, or null. */
    const char *(*constant)(range_query *query, const ir_node *call, unsigned argument);
    /* Sets PIECE->operands.string, from PIECE->argument. */
    void (*measure_string)(const struct printf_reader *self, range_query *query,
                           const ir_node *call, printf_piece *piece, bool is_wide);
    /* May be null.  May narrow the number of a call with a destination, in PIECE->operands. */
    void (*expect_number)(range_query *query, const ir_node *call, printf_piece *piece);
    /* As in format_target. */
    bool any_environment;
    /* Without this, measuring a call keeps no memory for its pieces. */
    bool lists_pieces;
} printf_reader;

/* Knows only string literals, and assumes nothing of the locale or the library. */
extern const printf_reader printf_literals;

/* The C standard guarantees that one conversion can produce this many characters, and no more. */
enum { PORTABLE_OUTPUT = 4095 };

format_target printf_target(const printf_reader *reader, ir_function *function);
/* The argument of that NUMBER after the format; null if it is missing or not tracked. */
ir_node *printf_argument(const ir_node *call, const printf_signature *signature, int number);
/* False unless CALL is to one of the C library's printf functions. */
bool printf_signature_of(const ir_node *call, printf_signature *signature);
/* False unless the format is a constant. */
bool printf_measure(const printf_reader *reader, range_query *query, const ir_node *call,
                    const printf_signature *signature, printf_output *output);
/* The part of VALUES that CALL can return, if it is sprintf or one of its kin. */
range printf_result(const printf_reader *reader, range_query *query, const ir_node *call,
                    range values);

#endif
