/* The language of printf's formats, and how long the output of each directive can be. */
#ifndef RANGER_FORMAT_H
#define RANGER_FORMAT_H

#include "range-ops/irange.h"

enum {
    FLAG_LEFT = 1,
    FLAG_PLUS = 2,
    FLAG_SPACE = 4,
    FLAG_ALTERNATE = 8,
    FLAG_ZEROS = 16,
    /* The locale chooses the grouping or the digits. */
    FLAG_LOCALE = 32,
};

typedef enum {
    SIZE_PLAIN,
    SIZE_CHAR,
    SIZE_SHORT,
    SIZE_LONG,
    SIZE_LONG_LONG,
    SIZE_POINTER,
} size_modifier;

enum { NO_ARGUMENT = -1, NOT_GIVEN = -1 };

/* A width or a precision: written out, taken from an argument, or neither. */
typedef struct format_amount {
    int64_t written;
    int argument;
} format_amount;

/* A conversion, or a run of plain text.  Arguments count from the first after the format. */
typedef struct directive {
    size_t start, length;
    /* 0 for plain text.  %C and %S come as %lc and %ls. */
    char conversion;
    unsigned flags;
    size_modifier size;
    format_amount width, precision;
    int argument;
} directive;

/* Set TEXT and zero the rest. */
typedef struct format_parser {
    const char *text;
    size_t at;
    int next_argument;
    bool has_positions, is_malformed;
} format_parser;

/* False at the end, and at a malformed directive, which sets IS_MALFORMED. */
bool format_next(format_parser *parser, directive *next);

/* Greater than any length, and small enough to be added to many times. */
#define UNBOUNDED ((num)1 << 80)

/* A number of bytes.  LEAST and MOST are certain.  LIKELY and WARY are the estimates that levels 1
   and 2 of the format warnings are documented to make. */
typedef struct text_length {
    num least, likely, wary, most;
} text_length;

static inline text_length length_between(num least, num most)
{
    text_length length = {least, most, most, most};
    return length;
}

static inline text_length length_unknown(void)
{
    text_length length = {0, 0, 1, UNBOUNDED};
    return length;
}

text_length length_sum(text_length a, text_length b);
text_length length_union(text_length a, text_length b);
/* Moves all four numbers to within LEAST and MOST. */
text_length length_clamp(text_length length, num least, num most);

typedef struct format_target {
    range_pool *pool;
    unsigned int_precision, pointer_precision;
    /* Allow for every locale, rounding mode and C library, not just the usual ones. */
    bool any_environment;
} format_target;

/* What is known of a directive's arguments.  A null range is unknown; the others are not empty. */
typedef struct format_operands {
    range value, width, precision;
    /* For an integer: the values that warning level 1 assumes, if not all of them. */
    range likely;
    /* For %s and %ls, in characters. */
    text_length string;
} format_operands;

/* The type that a directive prints, or null if that is no number. */
const range_type *format_value_type(const format_target *target, const directive *piece);
/* The base in which an integer directive prints. */
unsigned format_base(const directive *piece);
text_length format_length(const format_target *target, const directive *piece,
                          const format_operands *operands);

/* For format_length: the output of a floating conversion before it is padded.  PRECISION may be
   NOT_GIVEN. */
text_length format_real_length(const format_target *target, const directive *piece, range values,
                               num precision);
/* What strftime is expected to write: in the usual locale, and for a year of four digits. */
text_length format_time_length(const char *format);

#endif
