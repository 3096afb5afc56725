/* One function's entry in the report, as a line of JSON; see docs/report.md. */
#ifndef RANGER_REPORT_RECORD_H
#define RANGER_REPORT_RECORD_H

#include "passes/report/tally.h"

/* Bytes that are not UTF-8 become U+FFFD. */
void record_print(FILE *out, const function_tally *tally, bool is_emitted);

#endif
