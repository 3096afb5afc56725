/* The parser of printf formats. */
#include "range-ops/format.h"

#include <limits.h>

static bool accept(format_parser *parser, char wanted)
{
    bool is_there = parser->text[parser->at] == wanted;
    parser->at += is_there;
    return is_there;
}

/* NOT_GIVEN if there is no digit.  Saturates. */
static int64_t read_number(format_parser *parser)
{
    int64_t value = NOT_GIVEN;
    for (char c; (c = parser->text[parser->at]) >= '0' && c <= '9'; parser->at++) {
        value = value < 0 ? 0 : value;
        value = value > (INT64_MAX - 9) / 10 ? INT64_MAX : value * 10 + (c - '0');
    }
    return value;
}

/* Reads `N$` if it is there. */
static int read_position(format_parser *parser)
{
    size_t start = parser->at;
    int64_t number = read_number(parser);
    if (number == NOT_GIVEN || !accept(parser, '$')) {
        parser->at = start;
        return NO_ARGUMENT;
    }
    parser->has_positions = true;
    parser->is_malformed |= number == 0 || number > INT_MAX;
    return parser->is_malformed ? NO_ARGUMENT : (int)number - 1;
}

static int take_argument(format_parser *parser, int position)
{
    if (position == NO_ARGUMENT)
        position = parser->next_argument++;
    parser->is_malformed |= parser->has_positions && parser->next_argument;
    return position;
}

static format_amount read_amount(format_parser *parser)
{
    if (accept(parser, '*'))
        return (format_amount){NOT_GIVEN, take_argument(parser, read_position(parser))};
    return (format_amount){read_number(parser), NO_ARGUMENT};
}

static unsigned read_flags(format_parser *parser)
{
    static const char letters[] = "-+ #0'I";
    static const unsigned meanings[] = {FLAG_LEFT,  FLAG_PLUS,   FLAG_SPACE, FLAG_ALTERNATE,
                                        FLAG_ZEROS, FLAG_LOCALE, FLAG_LOCALE};
    unsigned flags = 0;
    for (const char *found; (found = memchr(letters, parser->text[parser->at], sizeof letters - 1));
         parser->at++)
        flags |= meanings[found - letters];
    return flags;
}

static size_modifier read_size(format_parser *parser)
{
    if (accept(parser, 'h'))
        return accept(parser, 'h') ? SIZE_CHAR : SIZE_SHORT;
    if (accept(parser, 'l'))
        return accept(parser, 'l') ? SIZE_LONG_LONG : SIZE_LONG;
    if (accept(parser, 'L') || accept(parser, 'q') || accept(parser, 'j'))
        return SIZE_LONG_LONG;
    if (accept(parser, 'z') || accept(parser, 'Z') || accept(parser, 't'))
        return SIZE_POINTER;
    return SIZE_PLAIN;
}

static void read_conversion(format_parser *parser, directive *next)
{
    int position = read_position(parser);
    next->flags = read_flags(parser);
    next->width = read_amount(parser);
    if (accept(parser, '.')) {
        next->precision = read_amount(parser);
        if (next->precision.argument == NO_ARGUMENT && next->precision.written == NOT_GIVEN)
            next->precision.written = 0;
    }
    next->size = read_size(parser);
    char letter = parser->text[parser->at];
    if (!letter || !strchr("diouxXbBaAeEfFgGcCsSpnm", letter)) {
        parser->is_malformed = true;
        return;
    }
    parser->at++;
    next->conversion = letter;
    if (letter == 'C' || letter == 'S') {
        next->conversion = letter == 'C' ? 'c' : 's';
        next->size = SIZE_LONG;
    }
    if (letter != 'm')
        next->argument = take_argument(parser, position);
}

bool format_next(format_parser *parser, directive *next)
{
    if (parser->is_malformed || !parser->text[parser->at])
        return false;
    const format_amount none = {NOT_GIVEN, NO_ARGUMENT};
    *next = (directive){parser->at, .width = none, .precision = none, .argument = NO_ARGUMENT};
    if (!accept(parser, '%'))
        parser->at += strcspn(parser->text + parser->at, "%");
    else if (accept(parser, '%'))
        next->conversion = '%';
    else
        read_conversion(parser, next);
    next->length = parser->at - next->start;
    return !parser->is_malformed;
}
