/* What one statement does to the string that string-writes.c is following.

   A write counts only if its address has the string's own base, or if it is a call that is passed
   that base or can see the object.  Aliases are ignored, as a programmer's own length tests ignore
   them. */
#ifndef RANGER_STRING_EFFECTS_H
#define RANGER_STRING_EFFECTS_H

#include "passes/warnings/guesses/evidence.h"
#include "passes/warnings/guesses/strings.h"

typedef struct open_loop {
    const ir_block *header;
    const struct open_loop *outer;
} open_loop;

typedef struct write_search {
    range_query *query;
    const address *start;
    unsigned depth, steps_left;
    /* The loops whose back edges the walk has crossed.  Inside them, SSA names have the values of
       an earlier iteration. */
    const open_loop *loops;
} write_search;

/* See STARTS_EMPTY in gori/relations/summary.h. */
static inline bool string_starts_empty(const write_search *s)
{
    const ir_node *root = s->start->root;
    return root && root->kind == IR_PARAMETER && root->summary &&
           root->summary->target.starts_empty;
}

/* A string that begins SHIFT bytes after the start, with memory in STATE at POINT. */
typedef struct moment {
    memory_state state;
    ir_point point;
    num shift;
} moment;

/* What a statement writes: at OFFSET from the string, at most SIZE bytes, of which the first TEXT
   are not zero.  A nul follows those if IS_TERMINATED, and zeros fill the rest if IS_PADDED. */
typedef struct string_write {
    interval offset, size;
    linear distance;
    string_facts text;
    bool is_terminated, is_padded;
    ir_bytes bytes;
} string_write;

typedef enum { EFFECT_NONE, EFFECT_KNOWN, EFFECT_UNKNOWN } effect;

/* Sets WRITE if the effect is known. */
effect string_effect(const write_search *s, moment now, const ir_node *writer, string_write *write);
/* Whether POINTER, which may be null, points into the string's object.  If so, TARGET is its
   address. */
bool string_is_reached(const write_search *s, viewpoint at, ir_node *pointer, address *target);
/* Sets DISTANCE to how far OTHER lies past the string's start.  False if it has another base. */
bool string_distance(const write_search *s, moment now, const address *other, linear *distance);

string_facts string_between(interval bounds);
/* A with B appended. */
string_facts string_sum(string_facts a, string_facts b);

#endif
