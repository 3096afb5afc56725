/* The lengths of strings: from constants, tables, calls of strlen, earlier writes, and the arrays
   that hold them. */
#ifndef RANGER_STRINGS_H
#define RANGER_STRINGS_H

#include "passes/warnings/guesses/address.h"

typedef enum {
    STRING_UNKNOWN,
    STRING_CONSTANT,
    STRING_MEASURED,
    STRING_WRITTEN,
    STRING_IN_ARRAY,
    STRING_IN_PRIVATE_ARRAY,
} string_origin;

typedef struct string_facts {
    text_length length;
    /* The length itself; may be invalid. */
    linear exact;
    string_origin origin;
    /* The call that measured it, or the statement that wrote it. */
    ir_node *source;
    /* If it may be a constant array without a nul, the characters that that has; otherwise 0. */
    int64_t unterminated;
    /* Where it has no bound, it has just been copied from a string of unknown length. */
    bool is_fresh_copy;
} string_facts;

/* How many copies a string is followed back through. */
enum { STRING_DEPTH = 4 };

/* The string at POINTER, which may be null, just before CALL.  Wide ones count in characters. */
string_facts strings_measure(range_query *query, const ir_node *call, ir_node *pointer,
                             bool is_wide, unsigned depth);
/* The text of an argument that is a constant string, or null. */
const char *strings_constant(range_query *query, const ir_node *call, unsigned argument);

/* Whether CALL is to strlen. */
bool strings_is_strlen(const ir_node *call);

/* The rest is for the files that compute these facts. */

static inline string_facts string_of_length(text_length length, string_origin origin)
{
    string_facts facts = {length, form_of_number(length.least), origin, NULL, 0, false};
    facts.exact.invalid = length.least != length.most;
    return facts;
}

static inline string_facts string_unknown(void)
{
    return string_of_length(length_unknown(), STRING_UNKNOWN);
}

/* No string at all, as on a path that is never taken. */
static inline string_facts string_none(void)
{
    return string_of_length((text_length){UNBOUNDED, 0, 0, 0}, STRING_UNKNOWN);
}

static inline bool string_is_none(const string_facts *facts)
{
    return facts->length.least > facts->length.most;
}

string_facts string_union(string_facts a, string_facts b);
/* What the statements before CALL tell of the string at START.  Each one that is passed takes a
   step from *STEPS_LEFT. */
string_facts string_from_writes(range_query *query, const ir_node *call, const address *start,
                                unsigned depth, unsigned *steps_left);

#endif
