#include "passes/report/expression.h"

/* Tokens that are searched on each side of the caret. */
enum { REACH = 200 };

enum { NOT_BINARY, ASSIGNMENT };

static bool is_keyword(const token *t)
{
    return token_is_among(t, " return else do case if while for switch throw co_return ");
}

static bool is_name(const token *t)
{
    return t->kind == TOKEN_WORD && !is_keyword(t);
}

static bool opens(const token *t)
{
    return token_is_among(t, " ( [ ");
}

static bool closes(const token *t)
{
    return token_is_among(t, " ) ] ");
}

static bool joins_names(const token *t)
{
    return token_is_among(t, " . -> :: ");
}

/* The bracket that matches T, or null. */
static const token *partner(const token *t)
{
    int step = opens(t) ? 1 : -1, depth = 0;
    for (unsigned i = 0; i < REACH && t->kind != TOKEN_BARRIER; i++, t += step) {
        depth += opens(t) - closes(t);
        if (!depth)
            return t;
    }
    return NULL;
}

/* Whether T is the last token of an operand, unlike the `)` of `if (...)`. */
static bool ends_operand(const token *t)
{
    if (token_is_among(t, " ++ -- "))
        t--;
    const token *start = closes(t) ? partner(t) : NULL;
    return start ? !token_is_among(start - 1, " if while for switch ") : is_name(t);
}

/* Greater for operators that bind more tightly. */
static unsigned precedence(const token *t)
{
    static const char *const levels[] = {
        [ASSIGNMENT] = " = += -= *= /= %= &= |= ^= <<= >>= ",
        " || ",
        " && ",
        " | ",
        " ^ ",
        " & ",
        " == != ",
        " < > <= >= ",
        " << >> ",
        " + - ",
        " * / % ",
    };
    for (unsigned level = ASSIGNMENT; level < sizeof levels / sizeof *levels; level++)
        if (token_is_among(t, levels[level]))
            return ends_operand(t - 1) ? level : NOT_BINARY;
    return NOT_BINARY;
}

static bool separates(const token *t)
{
    return t->kind == TOKEN_BARRIER || is_keyword(t) || token_is_among(t, " ; , { } ? : ");
}

/* The farthest token, in the direction STEP from FROM, that no operator up to LOOSEST cuts off.
   Null if there is none.  Sets *IS_COMPOUND if a tighter operator is on the way. */
static const token *operand_end(const token *from, int step, unsigned loosest, bool *is_compound)
{
    const token *end = from;
    for (const token *t = from + step; t && (t - from) * step < REACH;
         t = end ? end + step : NULL) {
        unsigned level = precedence(t);
        bool leaves = step > 0 ? closes(t) : opens(t) || (closes(t) && !ends_operand(t));
        if (separates(t) || leaves || (level && level <= loosest))
            return end == from ? NULL : end;
        *is_compound = *is_compound || level;
        end = opens(t) || closes(t) ? partner(t) : t;
    }
    return NULL;
}

/* The first token of the postfix expression that ends at LAST, or null. */
static const token *postfix_start(const token *last)
{
    const token *t = last;
    while (t && last - t < REACH) {
        if (!closes(t) && !is_name(t))
            return NULL;
        if (is_name(t) && !(joins_names(t - 1) && ends_operand(t - 2)))
            return t;
        t = is_name(t) ? t - 1 : partner(t);
        if (t && opens(t) && !ends_operand(t - 1))
            return t;
        t = t ? t - 1 : NULL;
    }
    return NULL;
}

/* The tokens from FIRST to LAST, with one space wherever the source has anything between two. */
static const char *joined(arena *memory, const token *first, const token *last)
{
    size_t size = 1;
    for (const token *t = first; t <= last; t++)
        size += t->length + 1;
    char *text = arena_alloc(memory, size), *end = text;
    for (const token *t = first; t <= last; t++) {
        if (t > first && t[-1].text + t[-1].length < t->text)
            *end++ = ' ';
        for (unsigned i = 0; i < t->length; i++)
            *end++ = (char)((unsigned char)t->text[i] < ' ' ? ' ' : t->text[i]);
    }
    *end = '\0';
    return text;
}

static expression binary(arena *memory, const token *symbol)
{
    expression found = {EXPRESSION_BINARY, .symbol = joined(memory, symbol, symbol)};
    unsigned level = precedence(symbol);
    bool assigns = level == ASSIGNMENT;
    const token *first = operand_end(symbol, -1, level - !assigns, &found.is_left_compound);
    const token *last = operand_end(symbol, 1, level - assigns, &found.is_right_compound);
    /* The right side may go on as a conditional expression. */
    if (!first || !last || (assigns && token_is(last + 1, "?")))
        return (expression){0};
    found.whole = joined(memory, first, last);
    found.left = joined(memory, first, symbol - 1);
    found.right = joined(memory, symbol + 1, last);
    return found;
}

static expression unary(arena *memory, const token *symbol)
{
    bool follows = ends_operand(symbol - 1), is_compound = false;
    const token *first = follows ? postfix_start(symbol - 1) : symbol;
    const token *last = follows ? symbol : operand_end(symbol, 1, UINT16_MAX, &is_compound);
    if (!first || !last)
        return (expression){0};
    return (expression){EXPRESSION_UNARY, joined(memory, first, last),
                        joined(memory, symbol, symbol),
                        .left = joined(memory, first + !follows, last - follows)};
}

static expression bracketed(arena *memory, const token *open)
{
    const token *close = open ? partner(open) : NULL;
    const token *first = close ? postfix_start(open - 1) : NULL;
    if (!first)
        return (expression){0};
    bool is_call = token_is(open, "(");
    expression found = {
        is_call ? EXPRESSION_CALL : EXPRESSION_SUBSCRIPT, joined(memory, first, close),
        joined(memory, open - is_call, open - is_call), joined(memory, first, open - 1 - is_call),
        .right = joined(memory, open + 1, close - 1)};
    operand_end(open, 1, NOT_BINARY, &found.is_right_compound);
    for (const token *t = open; t < close; t++)
        found.is_right_compound = found.is_right_compound || token_is(t, "?");
    return found;
}

static expression named(arena *memory, const token *name)
{
    if (token_is(name + 1, "("))
        return bracketed(memory, name + 1);
    const token *first = postfix_start(name);
    return first ? (expression){EXPRESSION_NAME, .whole = joined(memory, first, name)}
                 : (expression){0};
}

expression expression_at(source_files *files, arena *memory, source_place place)
{
    const token *caret = token_at(files, place);
    if (!caret)
        return (expression){0};
    expression found = {0};
    if (opens(caret) || closes(caret))
        found = bracketed(memory, opens(caret) ? caret : partner(caret));
    else if (precedence(caret))
        found = binary(memory, caret);
    else if (token_is_among(caret, " ++ -- - * "))
        found = unary(memory, caret);
    else if (is_name(caret + joins_names(caret)))
        found = named(memory, caret + joins_names(caret));
    found.is_in_macro = caret->is_in_directive;
    return found;
}

/* The token after the value that EQUALS assigns, or null. */
static const token *end_of_value(const token *equals)
{
    const token *t = equals + 1;
    for (; t && t < equals + REACH && t->kind != TOKEN_BARRIER; t = t ? t + 1 : NULL) {
        if (closes(t) || token_is_among(t, " ; , { } "))
            return t;
        t = opens(t) ? partner(t) : t;
    }
    return NULL;
}

expression expression_in_arguments(source_files *files, arena *memory, source_place place,
                                   const char *symbols)
{
    const token *open = token_at(files, place);
    open = open && is_name(open) ? open + 1 : open && closes(open) ? partner(open) : open;
    const token *close = !open                 ? NULL
                         : opens(open)         ? partner(open)
                         : token_is(open, "=") ? end_of_value(open)
                                               : NULL;
    const token *loosest = NULL, *found = NULL;
    for (const token *t = close ? open + 1 : NULL; t && t <= close;
         t = opens(t) ? partner(t) : t + 1) {
        if (precedence(t) && (!loosest || precedence(t) <= precedence(loosest)))
            loosest = t;
        if (t < close && !token_is(t, ","))
            continue;
        if (loosest && token_is_among(loosest, symbols)) {
            if (found)
                return (expression){0};
            found = loosest;
        }
        loosest = NULL;
    }
    expression argument = found ? binary(memory, found) : (expression){0};
    argument.is_in_macro = found && found->is_in_directive;
    return argument;
}

expression expression_only_subscript(source_files *files, arena *memory, source_place place)
{
    const token *caret = token_at(files, place), *found = NULL;
    unsigned count = 0;
    for (int step = -1; caret && step <= 1; step += 2) {
        const token *t = caret + (step > 0);
        for (unsigned i = 0; i < REACH && t->kind != TOKEN_BARRIER && !token_is_among(t, " ; { } ");
             i++, t += step) {
            found = token_is(t, "[") ? t : found;
            count += token_is(t, "[");
        }
    }
    expression subscript = bracketed(memory, count == 1 ? found : NULL);
    subscript.is_in_macro = caret && caret->is_in_directive;
    return subscript;
}
