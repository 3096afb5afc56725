/* Which of GCC's own warnings are withdrawn.

   GCC warns when one copy of a statement, late in the pipeline, must fail if it is reached.  The
   host says what that statement has become, and what ranger-bounds made of it before anything was
   copied. */
#ifndef RANGER_BOUNDS_FILTER_H
#define RANGER_BOUNDS_FILTER_H

#include "passes/warnings/bounds/bounds.h"

typedef struct gcc_warning {
    /* The worst grade of the statement after inlining, and that of its whole function. */
    bounds_grade grade, function_grade;
    /* The pass has found a fault on the same line, and whether it will give the witness itself. */
    bool is_confirmed, is_replaced;
    /* An earlier warning about the same statement has been withdrawn. */
    bool was_withdrawn;
    /* The same warning has been given by an earlier pass, or for another copy. */
    bool is_repeated;
    bool is_in_library;
    /* The pass checks all that GCC may say of such a statement. */
    bool is_understood;
    /* The statement now stands in several blocks. */
    bool is_copied;
    /* It is a vector access or a library call that the optimiser has made from plain accesses. */
    bool is_merged;
    /* One copy is out of bounds, and runs whenever any other does. */
    bool must_fail;
    /* Its address is a number that the source has converted to a pointer. */
    bool has_fixed_address;
    /* It stays inside a block that was allocated for only some of its type's members. */
    bool fits_short_block;
    /* It stops at a string's nul, and the warning is about its bound. */
    bool stops_at_nul;
    /* It is a call, and each array that is smaller than its parameter is declared is the first row
       of a matrix of just that size, or is followed by its own length. */
    bool explains_array_sizes;
} gcc_warning;

/* The reason, for the dump; null if the warning stands. */
const char *bounds_withdraws(const gcc_warning *warning);

#endif
