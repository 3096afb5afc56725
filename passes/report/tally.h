/* One function's entry in the report, and its words. */
#ifndef RANGER_TALLY_H
#define RANGER_TALLY_H

#include "passes/pass.h"

typedef struct named_place {
    const char *function;
    source_place place;
} named_place;

/* What is said of a check.  Its copies in one function share it. */
typedef struct finding {
    check_kind kind;
    /* It fails whenever it is reached. */
    bool fails;
    /* From the check itself outwards, and the index of the user's line in that. */
    VECTOR(named_place) chain;
    unsigned written_at;
    /* ADVICE and EXPRESSION may be null. */
    const char *reason, *advice, *expression;
} finding;

typedef struct check_left {
    const finding *finding;
    /* Its index before sorting. */
    unsigned order;
    /* For passes/report/confirm.h.  The first check of each site has the number of tests that they
       all were expanded to. */
    uint64_t site, failure_site;
    unsigned expanded_tests;
    double frequency;
    /* Negative without a profile. */
    int64_t count;
    bool is_in_loop, is_guarded;
} check_left;

typedef struct loop_note {
    source_place place;
    bool is_done;
    const char *text;
} loop_note;

/* Takes the report in words, one line at a time. */
typedef struct line_sink {
    void (*say)(const struct line_sink *self, source_place place, const char *text);
    FILE *out;
} line_sink;

const char *counter_words(unsigned counter);
/* The user's line, or that of the function if the check has none. */
source_place finding_place(const finding *found, const function_tally *tally);
/* A sink that prints `FILE:LINE:COLUMN: ranger: TEXT`. */
line_sink sink_for_stream(FILE *out);
void tally_say(const line_sink *sink, const function_tally *tally, bool is_emitted);
void tally_say_check(const line_sink *sink, const function_tally *tally, const check_left *left);
/* One line for each check, without its runs and its chain. */
void tally_remark(const line_sink *sink, const function_tally *tally);

#endif
