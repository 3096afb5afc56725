/* The warning for a fault, and the note that gives its witness. */
#ifndef RANGER_BOUNDS_WORDING_H
#define RANGER_BOUNDS_WORDING_H

#include "passes/warnings/bounds/needs.h"

void word_finding(analysis *a, const need *wanted, const witness *w, const measure *found,
                  bounds_finding *finding);

#endif
