/* What a call of the printf family writes, with the guessed lengths of its strings. */
#ifndef RANGER_OUTPUT_H
#define RANGER_OUTPUT_H

#include "cache/calls/printf.h"
#include "passes/warnings/guesses/strings.h"

typedef struct output_reader {
    printf_reader base;
    /* As for strings_measure. */
    unsigned depth;
} output_reader;

/* Follows strings to STRING_DEPTH, and expects the usual locale and library. */
extern const output_reader usual_output;

static inline bool is_whole_string(const printf_piece *piece)
{
    return piece->text.conversion == 's' && piece->text.length == strlen("%s");
}

/* As printf_signature_of, but also for any function that is declared to take a format. */
bool output_signature_of(const ir_node *call, printf_signature *signature);
/* As printf_measure, with the pieces listed.  Each that prints a string has its STRING set. */
bool output_measure(range_query *query, const ir_node *call, const printf_signature *signature,
                    printf_output *output);
/* The string that CALL writes if it is not truncated.  DEPTH is as for strings_measure. */
string_facts output_string(range_query *query, const ir_node *call,
                           const printf_signature *signature, unsigned depth);
/* Whether EARLIER, which may be any value, is a call with the format and arguments of CALL. */
bool output_is_same(range_query *query, ir_node *earlier, const ir_node *call);

#endif
