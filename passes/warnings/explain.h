/* The wording of warnings, and the notes that say where a range came from. */
#ifndef RANGER_PASSES_WARNINGS_EXPLAIN_H
#define RANGER_PASSES_WARNINGS_EXPLAIN_H

#include "passes/warnings/guesses/strings.h"
#include "passes/warnings/judge.h"

enum { MESSAGE_SIZE = 600 };

/* A diagnostic's text, quoted as ir/diagnostics.h requires.  A zeroed one is empty.  What does not
   fit is left out. */
typedef struct message {
    char text[MESSAGE_SIZE];
    size_t length;
} message;

void say(message *out, const char *words);
void say_number(message *out, num value);
void say_quoted(message *out, const char *text, size_t length);
void say_name(message *out, const char *name);
void say_callee(message *out, const warning_run *run, const ir_node *call);
/* As in `3`, `between 1 and 3`, `up to 3` and `3 or more`. */
void say_amount(message *out, interval amount);
/* The same, followed by `byte` or `bytes`. */
void say_bytes(message *out, interval amount);

/* Each continues a sentence after its subject: ` is in [0, 100]`, then WHEN, then `, from the test
   at line 12`. */
void explain_range(warning_run *run, ir_point point, ir_node *value, const char *when,
                   message *out);
void explain_string(warning_run *run, ir_point point, const string_facts *string, message *out);
/* As in `'n' is in [0, 100] here, from the test at line 12`.  ROLE stands in for a missing name. */
void explain_value(warning_run *run, ir_point point, ir_node *value, const char *role,
                   message *out);
/* Gives that as a note, unless VALUE is null or a literal. */
void note_value(warning_run *run, const ir_node *call, ir_node *value, const char *role);
void note_string(warning_run *run, const ir_node *call, const string_facts *string,
                 const char *role);
/* Points at the caller whose arguments the run has, if any. */
void note_caller(const warning_run *run);

#endif
