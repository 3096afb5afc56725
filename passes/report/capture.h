/* Captures what is printed to a stream, for text that has to be kept, escaped or written at
   once. */
#ifndef RANGER_CAPTURE_H
#define RANGER_CAPTURE_H

#include "range-ops/num.h"

#include <stdio.h>

typedef struct capture {
    FILE *out;
    char *letters;
    size_t length;
} capture;

/* SELF must stay where it is until capture_end. */
FILE *capture_begin(capture *self);
/* Returns the text, copied to MEMORY. */
const char *capture_end(capture *self, arena *memory);
/* Null if TEXT is. */
const char *text_copy(arena *memory, const char *text);
__attribute__((format(printf, 2, 3))) const char *text_format(arena *memory, const char *format,
                                                              ...);
const char *text_of_number(arena *memory, num value);
/* If either is null, the other. */
const char *text_join(arena *memory, const char *first, const char *separator, const char *second);

#endif
