/* A script is expanded from a grammar, in which `$` and a letter stand for one of a rule's choices.
   `$T` is the script's main type, and `$i` the induction variable of the innermost loop so far. */
#include "testsuite/unit/generate-loops.h"

#include "testsuite/unit/check.h"

#include <stdlib.h>

enum { MAX_CHOICES = 24 };

/* A choice that is listed twice is twice as likely. */
static const char *const grammar['z' + 1][MAX_CHOICES] = {
    ['F'] = {"$T n, m, a, size; ptr p, q; $T k = $s; $L"},
    /* Types. */
    ['t'] = {"int", "int", "uint", "long", "ulong"},
    ['u'] = {"$T", "$T", "$T", "$T", "int", "uint", "byte"},
    /* Invariants: any, a start, a limit and a step. */
    ['v'] = {"n", "m", "a", "1", "2", "3"},
    ['s'] = {"0", "0", "0", "1", "a"},
    ['l'] = {"n", "n", "n", "m", "n - 1", "n + a", "7", "20", "$T(byte(n))"},
    ['d'] = {"1", "1", "1", "1", "2", "3", "4", "m"},
    ['<'] = {"<", "<", "<", "<=", "!="},
    ['>'] = {">", ">", ">=", "!="},
    ['?'] = {"<", "<=", ">", ">=", "==", "!="},
    /* A loop, tested at its top or at its bottom. */
    ['H'] = {"for ($T $i = $s; $i $< $l; $i = $i + $d) { $B }",
             "for ($T $i = $s; $i $< $l; $i = $i + $d) { $B } k = k + $i;",
             "for ($T $i = $l; $i $> $s; $i = $i - $d) { $B } k = k + $i;",
             "for ($u $i = $s; $T($i) $< $l; $i = $i + $d) { $B }",
             "for ($T $i = $s; $i + $v $< $l; $i = wrapping($i + $d)) { $B }",
             "$T $i = $s; if ($i < n) while (true) { $B $i = $i + $d; if ($i >= n) break; }",
             "$T $i = $s; while ($i < $l) { $B if (any(bool)) $i = $i + 1; else $i = $i + $d; }"},
    ['B'] = {"$C", "$C", "$S $C", "$C $S", "$S $S", "$S $C $S"},
    ['S'] = {"$C", "$L", "$L", "$L", "if ($T($i) $? $l) break;", "if ($T($i) >= $l) break;",
             "if (any(byte) == 3) break;", "if ($T($i) $? $v) { $C }", "k = k + $d;",
             "if (any(bool)) k = k + 1;", "if ($T($i) $> $v) store(p + $i, k);",
             "if ($T($i) + 1 $< n) store(p + $i, k);", "store(p + $i, byte(k));"},
    ['C'] = {"check $X < size;", "check $X < size;", "check $X <= size;", "check $X >= 0;",
             "check ulong($X) < ulong(size);", "check $X >= 0 & $X < size;", "check $X != size;",
             "check $X < load($T, q);", "long r = long(checked(int($X) + int(a)));",
             "long r = checked(long($X) * long(m));"},
    /* An index. */
    ['X'] = {"$T($i)", "$T($i)", "$T($i)", "k", "($T($i) + $v)", "($T($i) - $v)", "(n - $T($i))",
             "($T(i) * $v + $T($i))", "($T(i) * n + $T($i))", "($T($i) % m)", "($T($i) / $v)",
             "($T($i) >> 1)", "($T($i) & m)", "min($T($i), m)", "max($T($i), a)",
             "(a / m + $T($i))", "(a * m + $T($i))", "$T(byte($T($i) + a))"},
};

static const char induction_variables[] = "ijl";

typedef struct writer {
    uint64_t *seed;
    char *next, *end;
    const char *type;
    unsigned depth;
} writer;

static const char *choose(uint64_t *seed, char rule)
{
    const char *const *choices = grammar[(unsigned char)rule];
    unsigned count = 0;
    while (count < MAX_CHOICES && choices[count])
        count++;
    return choices[random_below(seed, count)];
}

static void put(writer *w, char letter)
{
    if (w->next == w->end)
        abort();
    *w->next++ = letter;
}

static void expand(writer *w, const char *text);

static void expand_loop(writer *w)
{
    if (!induction_variables[w->depth]) {
        expand(w, "$C");
        return;
    }
    w->depth++;
    expand(w, "$H");
    w->depth--;
}

static void expand(writer *w, const char *text)
{
    for (; *text; text++) {
        if (*text != '$')
            put(w, *text);
        else if (*++text == 'i')
            put(w, induction_variables[w->depth - 1]);
        else if (*text == 'L')
            expand_loop(w);
        else
            expand(w, *text == 'T' ? w->type : choose(w->seed, *text));
    }
}

void generate_loop_script(uint64_t *seed, char text[LOOP_SCRIPT_SIZE])
{
    writer w = {seed, text, text + LOOP_SCRIPT_SIZE, .type = choose(seed, 't')};
    expand(&w, "$F");
    put(&w, '\0');
}

static num near_limit(uint64_t *seed, const range_type *type)
{
    const num limits[] = {type->max, type->max, type->min, type->max / 2, 0};
    return limits[random_below(seed, sizeof limits / sizeof *limits)] + random_below(seed, 13) - 8;
}

void generate_loop_arguments(uint64_t *seed, const host_function *function,
                             num arguments[LOOP_ARGUMENTS])
{
    const host_block *entry = function->blocks.items[0];
    bool is_extreme = !random_below(seed, 3);
    for (unsigned i = 0; i <= entry->statements.count; i++) {
        /* The last is the loaded value, which has the type of the first. */
        const range_type *type = entry->statements.items[i % entry->statements.count]->op.type;
        if (is_extreme && random_below(seed, 2))
            arguments[i] = near_limit(seed, type);
        else if (i && !random_below(seed, 4))
            arguments[i] = arguments[random_below(seed, i)] + random_below(seed, 5) - 2;
        else
            arguments[i] = random_below(seed, i < 3 ? 9 : 40);
    }
}
