#include "passes/warnings/bounds/buffers.h"

#include <stdlib.h>

enum { NONE = NO_ARGUMENT, RETURNS_EITHER = RETURNS_LENGTH | RETURNS_FAILURE };

/* Sorted by name, for bsearch. */
static const buffer_function functions[] = {
    {"bcopy", LENGTH_BYTES, 1, 0, 2, 0},
    {"bzero", LENGTH_BYTES, 0, NONE, 1, 0},
    {"fgets", LENGTH_ROOM, 0, NONE, 1, 0},
    {"fread", LENGTH_ITEMS, 0, NONE, 2, RETURNS_LENGTH},
    {"fwrite", LENGTH_ITEMS, NONE, 0, 2, 0},
    {"getcwd", LENGTH_ROOM, 0, NONE, 1, 0},
    {"memcmp", LENGTH_BYTES, NONE, 0, 2, 0},
    {"memcpy", LENGTH_BYTES, 0, 1, 2, 0},
    {"memmove", LENGTH_BYTES, 0, 1, 2, 0},
    {"mempcpy", LENGTH_BYTES, 0, 1, 2, 0},
    {"memset", LENGTH_BYTES, 0, NONE, 2, 0},
    {"pread", LENGTH_ROOM, 1, NONE, 2, RETURNS_EITHER},
    {"pwrite", LENGTH_BYTES, NONE, 1, 2, 0},
    {"read", LENGTH_ROOM, 1, NONE, 2, RETURNS_EITHER},
    {"readlink", LENGTH_ROOM, 1, NONE, 2, RETURNS_EITHER},
    {"recv", LENGTH_ROOM, 1, NONE, 2, RETURNS_EITHER},
    {"recvfrom", LENGTH_ROOM, 1, NONE, 2, RETURNS_EITHER},
    {"send", LENGTH_BYTES, NONE, 1, 2, 0},
    {"sendto", LENGTH_BYTES, NONE, 1, 2, 0},
    {"std::accumulate", LENGTH_RANGE, NONE, 0, 1, 0},
    {"std::copy", LENGTH_RANGE, 2, 0, 1, 0},
    {"std::copy_n", LENGTH_ELEMENTS, 2, 0, 1, 0},
    {"std::fill", LENGTH_RANGE, 0, NONE, 1, 0},
    {"std::fill_n", LENGTH_ELEMENTS, 0, NONE, 1, 0},
    {"std::iota", LENGTH_RANGE, 0, NONE, 1, 0},
    {"std::move", LENGTH_RANGE, 2, 0, 1, 0},
    {"std::reverse", LENGTH_RANGE, 0, NONE, 1, 0},
    {"std::sort", LENGTH_RANGE, 0, NONE, 1, 0},
    {"stpcpy", LENGTH_STRING, 0, NONE, 1, 0},
    {"stpncpy", LENGTH_BYTES, 0, NONE, 2, 0},
    {"strcat", LENGTH_APPENDED, 0, NONE, 1, 0},
    {"strcpy", LENGTH_STRING, 0, NONE, 1, 0},
    {"strncpy", LENGTH_BYTES, 0, NONE, 2, 0},
    {"strnlen", LENGTH_LIMIT, NONE, NONE, 1, RETURNS_LENGTH},
    {"write", LENGTH_BYTES, NONE, 1, 2, 0},
};

static int compare_name(const void *name, const void *entry)
{
    return strcmp(name, ((const buffer_function *)entry)->name);
}

static const buffer_function *function_named(const char *name)
{
    return bsearch(name, functions, sizeof functions / sizeof *functions, sizeof *functions,
                   compare_name);
}

bool bounds_knows_function(const char *name)
{
    return function_named(name);
}

bool bounds_knows_length(const char *name)
{
    const buffer_function *found = function_named(name);
    return found && found->kind < LENGTH_STRING;
}

static bool has_argument(const ir_node *call, int which, type_kind kind)
{
    return which == NO_ARGUMENT || ((unsigned)which < call->arity && call->operands[which] &&
                                    call->operands[which]->op.type->kind == kind);
}

const buffer_function *buffer_function_of(const analysis *a, const ir_node *call)
{
    const library_name name = a->host->library_function(call);
    const buffer_function *found = function_named(name.text);
    if (!found)
        return NULL;
    const length_kind kind = found->kind;
    const bool is_pointer =
        kind == LENGTH_RANGE || kind == LENGTH_STRING || kind == LENGTH_APPENDED;
    return has_argument(call, found->written, TYPE_POINTER) &&
                   has_argument(call, found->read, TYPE_POINTER) &&
                   has_argument(call, found->length, is_pointer ? TYPE_POINTER : TYPE_INTEGER) &&
                   (kind != LENGTH_ITEMS || has_argument(call, found->length - 1, TYPE_INTEGER))
               ? found
               : NULL;
}
