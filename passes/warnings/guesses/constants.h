/* The strings in constant objects, and in constant tables of pointers.

   One query looks at up to 1,024 offsets, each in a few instructions and without allocating. */
#ifndef RANGER_CONSTANTS_H
#define RANGER_CONSTANTS_H

#include "passes/warnings/guesses/strings.h"

/* The offsets into an object that an address may have. */
typedef struct places {
    int64_t next, last, step;
    /* If the offset has just one index, whose values have gaps: its term, and those values. */
    const linear *offset;
    range index;
} places;

/* Lists the offsets at which SIZE bytes fit into the object.  False if there are too many. */
bool list_places(viewpoint at, const address *start, unsigned size, places *all);
bool next_place(places *all, int64_t *place);

/* Where the first nul at or after FROM lies; END if there is none before that. */
int64_t find_nul(ir_bytes bytes, int64_t from, int64_t end, unsigned character_size);
/* START lies in a constant object. */
string_facts string_in_constant(viewpoint at, const address *start, unsigned character_size);

enum { MAX_OTHER_ENTRIES = 16 };

/* What the reachable entries of a table of pointers point at. */
typedef struct table_strings {
    /* The union over the entries that point into constant strings.  Null entries are skipped. */
    string_facts constants;
    /* The others are left to the caller.  IS_COMPLETE is false if some are missing here. */
    unsigned other_count;
    ir_node *others[MAX_OTHER_ENTRIES];
    bool is_complete;
} table_strings;

/* The strings that begin SHIFT bytes after the pointer that LOAD reads.  False unless it reads from
   a constant table. */
bool strings_in_table(viewpoint at, const ir_node *load, const linear *shift,
                      unsigned character_size, table_strings *found);

#endif
