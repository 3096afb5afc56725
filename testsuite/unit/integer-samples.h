/* Numbers and iranges for tests to work on, and ways to look inside the ranges. */
#ifndef RANGER_INTEGER_SAMPLES_H
#define RANGER_INTEGER_SAMPLES_H

#include "range-ops/irange.h"
#include "testsuite/unit/check.h"

/* Values of a type of at most SET_PRECISION bits; bit 0 stands for the type's least value. */
typedef uint64_t value_set;
enum { SET_PRECISION = 6 };

/* A value of TYPE, often near zero, a limit or a power of two. */
num sample_value(uint64_t *seed, const range_type *type);
/* Never empty; often with several intervals or with known bits. */
range sample_range(uint64_t *seed, const range_type *type);
/* R is not empty. */
num sample_member(uint64_t *seed, range r);

range range_of_set(const range_type *type, value_set values);
value_set set_of_range(range r);
/* VALUES and all that lies between them. */
value_set set_hull(value_set values);

/* Whether R keeps every promise that range.h makes about the form of an irange. */
bool is_in_normal_form(range r);
/* What range_print writes, in the range's pool. */
const char *irange_text(range r);

#define CHECK_TEXT(r, expected)                                                                    \
    CHECK(strcmp(irange_text(r), expected) == 0, "got %s, not %s", irange_text(r), expected)

#endif
