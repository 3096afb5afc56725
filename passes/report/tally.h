/* One function's entry in the report, in words and as JSON. */
#ifndef RANGER_TALLY_H
#define RANGER_TALLY_H

#include "passes/pass.h"

typedef struct check_left {
    const ir_check *check;
    check_kind kind;
    source_place place;
    double frequency;
    const char *reason;
    bool is_guarded;
} check_left;

typedef struct loop_note {
    source_place place;
    bool is_done;
    const char *text;
} loop_note;

void tally_print(FILE *out, const function_tally *tally, bool is_emitted);
/* One line.  Bytes that are not UTF-8 become U+FFFD. */
void tally_print_json(FILE *out, const function_tally *tally, bool is_emitted);

#endif
