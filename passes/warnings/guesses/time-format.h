/* The length of what strftime writes, in the usual locale and for a year of four digits. */
#ifndef RANGER_TIME_FORMAT_H
#define RANGER_TIME_FORMAT_H

#include "ir/guesses.h"
#include "range-ops/format.h"

text_length time_format_length(const char *format);

#endif
