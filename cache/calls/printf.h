/* A call of the printf family: which argument is which, and how much each directive writes. */
#ifndef RANGER_PRINTF_H
#define RANGER_PRINTF_H

#include "passes/warnings/guesses/strings.h"

/* Numbers of arguments, or NO_ARGUMENT.  A function that takes a va_list has no FIRST. */
typedef struct printf_signature {
    int destination, bound, object_size, format, first;
} printf_signature;

typedef struct printf_piece {
    directive text;
    /* Null if it is missing or not tracked. */
    ir_node *argument;
    format_operands operands;
    string_facts string;
    text_length length;
} printf_piece;

typedef struct printf_output {
    const char *format;
    VECTOR(printf_piece) pieces;
    /* Without the terminating nul. */
    text_length total;
    /* The format is malformed beyond the last piece. */
    bool is_cut_short;
    /* Every argument has the type that its directive asks for, and none can make the call fail. */
    bool is_dependable;
} printf_output;

/* The C standard promises no more than this of one conversion. */
enum { PORTABLE_OUTPUT = 4095 };

format_target printf_target(ir_function *function);
/* The argument of that NUMBER after the format; null if it is missing or not tracked. */
ir_node *printf_argument(const ir_node *call, const printf_signature *signature, int number);
bool printf_signature_of(const ir_node *call, printf_signature *signature);
/* False unless the format is a constant.  DEPTH is as for strings_measure. */
bool printf_measure(range_query *query, const ir_node *call, const printf_signature *signature,
                    unsigned depth, printf_output *output);
/* Whether EARLIER, which may be any value, is a call with the format and arguments of CALL. */
bool printf_writes_same(range_query *query, ir_node *earlier, const ir_node *call);
/* The part of VALUES that CALL can return, if it is sprintf or one of its kin. */
range printf_result(range_query *query, const ir_node *call, range values);

#endif
