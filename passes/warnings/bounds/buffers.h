/* The library functions that read or write a buffer of a given length. */
#ifndef RANGER_BOUNDS_BUFFERS_H
#define RANGER_BOUNDS_BUFFERS_H

#include "passes/warnings/bounds/values.h"

typedef enum {
    /* The argument LENGTH counts bytes, and all of them are accessed. */
    LENGTH_BYTES,
    /* It is the room that the caller claims to have. */
    LENGTH_ROOM,
    /* It counts items, whose size is the argument before it. */
    LENGTH_ITEMS,
    /* It counts elements of the pointer's type. */
    LENGTH_ELEMENTS,
    /* It points past the last element, and the argument before it at the first. */
    LENGTH_RANGE,
    /* It is a string that is copied or appended. */
    LENGTH_STRING,
    LENGTH_APPENDED,
    /* It only limits a search for the nul. */
    LENGTH_LIMIT,
} length_kind;

/* What the result may be: the argument LENGTH, or -1. */
enum { RETURNS_LENGTH = 1, RETURNS_FAILURE = 2 };

typedef struct buffer_function {
    const char *name;
    length_kind kind;
    /* Arguments. */
    int written, read, length;
    unsigned results;
} buffer_function;

/* Null unless CALL is to such a function, with arguments that fit. */
const buffer_function *buffer_function_of(const analysis *a, const ir_node *call);

#endif
