/* The search for witnesses.

   Each step takes a name that is left in the need's forms, and tries the values that the program
   itself singles out for it: see choice_kind.  Bounds that come from a type or a mask are never
   tried. */
#ifndef RANGER_BOUNDS_SEARCH_H
#define RANGER_BOUNDS_SEARCH_H

#include "passes/warnings/bounds/needs.h"

/* Gets each witness that is tried, the empty one first.  Returns whether to end the search. */
typedef bool (*witness_visitor)(analysis *a, const need *wanted, const witness *w,
                                const measure *found, void *data);

/* Returns whether VISIT ended the search. */
bool search_witnesses(analysis *a, const need *wanted, witness_visitor visit, void *data);

#endif
