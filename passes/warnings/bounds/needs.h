/* What a statement needs in order to be valid, and whether that is met under a witness.

   All needs but that of a divisor have one shape: SIZE units from START must lie inside a room.  A
   shift count, for example, is an index into the bits of a word. */
#ifndef RANGER_BOUNDS_NEEDS_H
#define RANGER_BOUNDS_NEEDS_H

#include "passes/warnings/bounds/values.h"

typedef enum {
    NEED_ELEMENT,
    /* The buffers of a library function. */
    NEED_WRITE,
    NEED_READ,
    /* The rest are not about an access. */
    NEED_ALLOCATION,
    NEED_SHIFT,
    NEED_DIVISOR,
    NEED_RESULT,
} need_kind;

typedef struct need {
    need_kind kind;
    ir_node *statement;
    ir_sum start, size;
    /* If set, multiplies SIZE for a buffer, and START otherwise. */
    ir_node *times;
    /* Unless HAS_ROOM, START is a pointer, and the room is that of its base. */
    bool has_room;
    ir_sum room;
    ir_array array;
    /* The least valid START. */
    num floor;
    /* The size of an element, where the room does not tell. */
    int64_t element_size;
    /* If STATEMENT is a call, and the need is its callee's; see demands.h. */
    const struct demand *demand;
} need;

enum { MAX_NEEDS = 8 };

typedef struct need_list {
    unsigned count;
    need needs[MAX_NEEDS];
} need_list;

void list_needs(analysis *a, ir_node *statement, need_list *list);
/* Null if the list is full. */
need *add_need(need_list *list, need_kind kind, ir_node *statement);

static inline bool is_access(const need *wanted)
{
    return wanted->kind < NEED_ALLOCATION;
}

/* KIND is that of an access. */
static inline bounds_option option_for_access(need_kind kind)
{
    return kind == NEED_ELEMENT ? BOUNDS_ARRAY
           : kind == NEED_WRITE ? BOUNDS_OVERFLOW
                                : BOUNDS_OVERREAD;
}

typedef enum { FAULT_NONE, FAULT_ABOVE, FAULT_BELOW, FAULT_NEGATIVE_SIZE, FAULT_ZERO } fault_kind;

/* A need under one witness. */
typedef struct measure {
    /* BASE is null if the need has its own room, and OFFSET leaves it out. */
    ir_node *base;
    linear offset, size;
    bool has_extent;
    extent room;
    int64_t element_size;
    fault_kind fault;
    /* The fault is by one element, so the programmer had this very limit in mind. */
    bool is_off_by_one;
    /* No further choice could give a fault. */
    bool is_safe;
} measure;

void measure_need(analysis *a, const witness *w, const need *wanted, measure *found);

#endif
