/* Ranges and summaries as lists of words, in which they can pass to another process. */
#ifndef RANGER_ENCODING_H
#define RANGER_ENCODING_H

#include "gori/relations/summary.h"

/* A zeroed list is empty, once it has its MEMORY. */
typedef struct word_list {
    arena *memory;
    VECTOR(int64_t) words;
    /* How many have been taken. */
    unsigned position;
} word_list;

void words_add(word_list *list, int64_t word);
/* The next word, or 0 past the end. */
int64_t words_take(word_list *list);

/* VALUES may be null.  A range of an integer type that is wider than a word is decoded as null. */
void encode_range(word_list *list, range values);
range decode_range(word_list *list, range_pool *pool);

/* Only the result, its bounds and the outputs are kept. */
void encode_summary(word_list *list, const call_summary *summary);
void decode_summary(word_list *list, range_pool *pool, call_summary *summary);

#endif
