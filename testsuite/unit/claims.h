/* Puts questions about a function to rangers, and checks each answer against all that the
   interpreter saw.  The first false claim fails the running test and is printed with the function.
 */
#ifndef RANGER_UNIT_CLAIMS_H
#define RANGER_UNIT_CLAIMS_H

#include "cache/ranger.h"
#include "testsuite/unit/interpret.h"

enum { AMPLE_STEPS = 1 << 30, AMPLE_DEPTH = 256 };

/* Before POSITION in BLOCK, or on EDGE, which leaves BLOCK. */
typedef struct place {
    const host_block *block;
    unsigned position;
    const host_edge *edge;
} place;

typedef enum { ASK_OF, ASK_AT, ASK_HOLDS, ASK_ORDER, ASK_BRANCH, QUESTION_KINDS } question_kind;

typedef struct question {
    question_kind kind;
    place where;
    const host_value *a, *b;
    relation asked;
} question;

/* A range, or for a question about a pair, the orders that are left. */
typedef struct answer {
    range values;
    relation orders;
} answer;

/* Of the answers that some execution bears on, how many there were and how many said something. */
typedef struct tally {
    unsigned long checked[QUESTION_KINDS], informative[QUESTION_KINDS];
    unsigned long edges, dead_edges;
} tally;

typedef struct subject {
    host_function function;
    /* What makes it again. */
    uint64_t number;
    uint64_t seed;
    trace log;
    VECTOR(question) questions;
    tally *totals;
} subject;

/* A view with its ranger.  MANNER says in a report how it is being asked. */
typedef struct witness {
    subject *about;
    const char *manner;
    ranger_effort effort;
    ir_function view;
    ranger *ranger;
} witness;

void subject_add_question(subject *s, question q);
/* Runs the function, which is finished, and adds questions about every block. */
void subject_examine(subject *s);
/* A random permutation of the questions, in the function's pool. */
question *subject_shuffled(subject *s);

void witness_open(witness *w, subject *about, ranger_effort effort, const char *manner);
void witness_close(witness *w);
answer witness_ask(witness *w, const question *q);
/* Goes through the blocks as a pass does, asks one in SPARSENESS of the questions on the way, and
   checks the DEAD marks. */
void witness_walk(witness *w, unsigned sparseness);
/* Fails the test, and begins its report with the function and the question, which may be null.
   False if the test has failed before, and so nothing more is to be printed. */
bool witness_fail(const witness *w, const question *q, const char *fault);

#endif
