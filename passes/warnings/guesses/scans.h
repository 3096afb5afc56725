/* Pointers and indices that have been found by going along a string. */
#ifndef RANGER_SCANS_H
#define RANGER_SCANS_H

#include "passes/warnings/guesses/address.h"

/* A string of unknown length is assumed to be this long. */
enum { LIKELY_REACH = 16 };

/* Whether A and B, which have different bases, were both reached from one place, by functions such
   as strchr or by loops that take a character at a time. */
bool scans_share_string(viewpoint at, const address *a, const address *b);
/* Whether DISTANCE is small, apart from indices that were found in that way. */
bool scans_explain_distance(viewpoint at, const linear *distance);

#endif
