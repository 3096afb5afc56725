/* The strings in an array that only this file can reach.

   If every use of its address is understood, no string in it goes beyond the furthest byte that the
   initialiser or some write sets, whatever the order of the writes. */
#ifndef RANGER_PRIVATE_ARRAYS_H
#define RANGER_PRIVATE_ARRAYS_H

#include "passes/warnings/guesses/address.h"

/* The greatest length of a string in the array, row or member that START lies in; UNBOUNDED
   if that is not known. */
num private_array_longest(viewpoint at, const address *start);

#endif
