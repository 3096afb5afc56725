/* A check that is being put into words: where the user wrote it, and what its values are called. */
#ifndef RANGER_REPORT_SUBJECT_H
#define RANGER_REPORT_SUBJECT_H

#include "ir/source.h"
#include "passes/checks/requirements.h"
#include "passes/report/capture.h"
#include "passes/report/expression.h"

typedef struct subject {
    ranger *engine;
    const struct ir_source_reader *host;
    source_files *files;
    /* The view's. */
    arena *memory;
    const ir_check *check;
    check_kind kind;
    source_chain chain;
    /* The frame of CHAIN at which the check is reported, and what the source has there. */
    const source_frame *frame;
    expression written;
    /* False if the check's condition is not known.  Otherwise OPEN has what could not be proved. */
    bool has_condition;
    requirement_list open;
    /* For a library's test of a subscript: the container's size as the user would write it, and the
       compared values.  Those two are null if the test has been rewritten. */
    const char *size_text;
    ir_node *index, *size;
} subject;

/* The innermost frame in the user's code; failing that, the outermost that has a place. */
const source_frame *users_frame(const source_chain *chain);
/* Identifies the copies of one statement that were inlined through the first DEPTH frames. */
uint64_t chain_key(const source_chain *chain, unsigned depth);

/* CHAIN says where CHECK was written. */
void subject_init(subject *self, ranger *engine, source_files *files, const ir_check *check,
                  source_chain chain);
range subject_range(const subject *self, ir_node *value);
/* What VALUE is a conversion of, through any number of them. */
ir_node *unconverted(ir_node *value);
bool subject_is_size(const subject *self, ir_node *value);
/* The user's words for VALUE, or for what it is an exact conversion of. */
source_name subject_name(const subject *self, ir_node *value);
/* As in `line 12`, or `line 12 of list.h` if that is not the file of the check. */
const char *subject_line(const subject *self, source_place place);
/* The same for where the user wrote STATEMENT; null if that is not known. */
const char *subject_line_of(const subject *self, const ir_node *statement);
/* TEXT in quotes, shortened if it is long; or if TEXT is null, ROLE. */
const char *subject_quote(const subject *self, const char *text, const char *role);
/* Whether the source has the FORM, with one of the SYMBOLS, which have a space on both sides. */
bool subject_is_written(const subject *self, expression_form form, const char *symbols);
/* Whether the check is in the `operator[]` of a library. */
bool subject_is_in_subscript(const subject *self);
/* Whether the source has an operator that can overflow. */
bool subject_is_arithmetic(const subject *self);
/* What WANTED keeps a shift's count below, or 0 if it is about something else. */
unsigned subject_shift_limit(const subject *self, const requirement *wanted);
/* The width of the unsigned shift that the check guards, or 0.  Only its count can be at fault,
   whatever the optimisers have made of the test. */
unsigned subject_unsigned_shift_width(const subject *self);

#endif
