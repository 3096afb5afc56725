/* Properties of the whole translation unit, or under LTO of the whole program, that restrict the
   passes that edit. */
#ifndef RANGER_SURVEY_H
#define RANGER_SURVEY_H

#include "plugin/compat.h"

/* Looks through the unit's functions.  Called before the first pass that edits. */
void survey_unit();
/* In the link step of LTO, looks for checks that the link's flags do not announce. */
void survey_body(function *body);
void note_misjudged_conversion();
/* Leaves what has been found to the next step of LTO. */
void pass_survey_on();

/* Those of the flags, and under LTO those whose checks an earlier step has put in the code. */
uint64_t active_sanitizers();
/* Whether such a check reports a fault and goes on, whatever the link's flags say. */
bool has_returning_handlers();
/* Whether STATEMENT is a cast from floating point, or a call such as lrint.  GCC takes it to keep
   its operand's sign, but on x86 a NaN or a number that does not fit gives the least integer. */
bool converts_real_to_signed(const gimple *statement);
/* Whether the sanitized code of this unit, or under LTO of another, may have such a statement. */
bool unit_converts_reals();
/* Whether GCC takes some conversion from floating point in sanitized code not to be negative. */
bool unit_misjudges_conversion();
/* Whether the current function's own flags, or those sanitizers, check signed arithmetic. */
bool flags_check_overflow();
/* Whether they check indices or the sizes of objects, while some signed overflow is undefined
   and unchecked. */
bool flags_check_only_bounds();
/* Whether GCC may compute something other than what the floating statements say. */
bool flags_change_float_results();
/* Whether the current function has a floating value that we do not track because of those flags, or
   whose bounds we round because it is wider than a double. */
bool has_floats_beyond_us();
/* Whether the program can tell if the current function raises a floating-point exception.  GCC
   drops an operation whose value is not needed, and unless this holds, so do we. */
bool float_exceptions_matter();
/* Whether the current function is left to GCC's own range passes, because an edit could cost it an
   overflow check that we have no way to hold in place, or change what longjmp does. */
bool is_left_to_gcc();

#endif
