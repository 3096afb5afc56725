/* Rebuilt after code in real packages, where a witness exists but is no evidence. */
/* { dg-options "-O0 -Wall" } */
#include <assert.h>
#include <stdio.h>

int table[16];
void stop(const char *why);

int behind_sentinel(const unsigned short *codes)
{
    int code = codes[0];
    return code < 0xffff ? table[code] : 0;
}

void after_search(int key)
{
    int i = 0;
    while (i < 16 && table[i] > key)
        i++;
    table[i] = key;
}

void stopped_by_call(int depth)
{
    if (depth < 0 || depth > 15)
        return;
    if (depth == 15)
        stop("too deep");
    table[depth + 1] = 0;
}

static int rank_of(int kind)
{
    switch (kind) {
    case 'a':
        return 0;
    case 'b':
        return 1;
    default:
        return -1;
    }
}

int by_known_kind(int kind)
{
    return table[rank_of(kind)];
}

static void read_words(char *to, int size, FILE *from)
{
    for (int i = 0; i < size - 4; i += 4)
        for (int j = 0; j < 4; j++)
            to[i + j] = getc(from);
}

int never_entered(FILE *from)
{
    char pair[2] = {0, 0};
    read_words(pair, sizeof pair, from);
    return pair[0];
}

struct clause {
    int size, literals[2];
};

void past_inline_part(struct clause *clause)
{
    for (int i = 2; i < clause->size; i++)
        clause->literals[i] = 0;
}

int by_kind_of_mode(unsigned mode, int is_fast)
{
    if (mode < 60)
        return table[mode - 32];
    return is_fast ? 1 : 2;
}

int from_either_table(unsigned mode, const int (*fast)[8])
{
    return mode >= 60 ? (*fast)[mode - 60] : table[mode - 32];
}

int from_first_group(unsigned mode)
{
    return mode < 60 ? table[mode - 32] : 0;
}

int outside_last_group(int token)
{
    if (token - 12u < 4)
        return 0;
    return table[token];
}

/* Here the values on both sides are out of bounds. */
int reversed_test(int letter)
{
    if ((unsigned)letter - 'a' < 16)
        return 0;
    return table[letter - 'a']; /* { dg-warning "array subscript 16" } */
}

struct trail {
    signed char depth;
    short steps[20];
};

/* The depth is negative only while nothing is open, which callers rule out. */
int descend(struct trail *trail, short step)
{
    if (trail->depth >= 20)
        return 0;
    trail->steps[trail->depth++] = step;
    return 1;
}

/* Callers pass an even count of at least 2.  The loop's test does not say that 1 may occur. */
int mirrored_sum(int count)
{
    int sum = 0;
    for (int i = 0; i < count; i += 2)
        sum += table[count - 2 - i];
    return sum;
}

/* The assertion comes late, and still says that no larger step is expected. */
int interpolated(unsigned step)
{
    int both = table[step] + table[step + 1];
    assert(step + 1 < sizeof table / sizeof *table);
    return both;
}

/* With a step of one, the last iteration is evidence. */
int mirrored_each(int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += table[count - 2 - i]; /* { dg-warning "array subscript -1" } */
    return sum;
}

void parse(int *number);

/* The counter lives in memory.  Its greatest value for the least count is no value that it has. */
void take_rest(int count, const int *words)
{
    int i;
    parse(&i);
    if (count < 3)
        return;
    for (i = 3; i < count; i++)
        table[i - 3] = words[i];
}
