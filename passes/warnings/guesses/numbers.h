/* The values that a printed integer is expected to have. */
#ifndef RANGER_NUMBERS_H
#define RANGER_NUMBERS_H

#include "cache/calls/printf.h"
#include "passes/warnings/guesses/address.h"

/* Narrows the values of PIECE's argument, and sets those that warning level 1 assumes. */
void numbers_expect(range_query *query, const ir_node *call, printf_piece *piece);
/* The part of VALUES with which VALUE stays inside the arrays that it indexes near AT. */
range numbers_within_arrays(viewpoint at, ir_node *value, range values);

#endif
