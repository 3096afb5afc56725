/* The C library's functions that write into their first argument, apart from printf's family. */
#ifndef RANGER_COPIES_H
#define RANGER_COPIES_H

#include "ir/guesses.h"

typedef enum {
    COPY_NONE,
    /* memcpy and mempcpy. */
    COPY_BYTES,
    /* memmove, whose areas may overlap. */
    COPY_MOVE,
    COPY_FILL,
    COPY_STRING,
    /* strncpy and stpncpy. */
    COPY_PADDED,
    COPY_APPEND,
    COPY_APPEND_SOME,
    /* fgets and strftime write a string that fits the size in their second argument. */
    COPY_LINE,
    COPY_TIME,
} copy_kind;

/* A _chk form counts as the plain one.  Unless it is COPY_NONE, the arguments are all tracked. */
copy_kind copy_kind_of(const ir_node *call);

#endif
