/* Evaluates facts on demand, solves the cycles among them, and keeps within the budgets.

   Cycles are found as evaluation meets them.  A join that is met again while it is open answers
   with a guess.  As in Tarjan's algorithm, the outermost open join that a result rests on tells
   which joins form one strongly connected component; a component that rests on nothing further out
   is solved there and then, so components are solved in topological order.  The guesses grow, by
   plain unions and then by widening, until one pass over the component confirms them all; only then
   are they narrowed and made final.

   Evaluation nests only to a fixed depth.  Beyond it, the ranger halts, evaluates the deepest fact
   from a work stack, and starts again.  It halts too when the steps run out.  While it is halted,
   every answer is "unknown" and none is stored. */
#ifndef RANGER_SOLVER_H
#define RANGER_SOLVER_H

#include "cache/engine.h"

enum { NO_LEVEL = -1U / 2 };

range solver_evaluate(ranger *self, fact *f);

static inline range solver_value(ranger *self, fact *f)
{
    return f->state == FACT_FINAL ? f->value : solver_evaluate(self, f);
}

/* Offers part of JOIN's value as the first guess, which saves a pass. */
static inline void solver_guess(fact *join, range part)
{
    if (!join->is_used)
        join->value = part;
}

/* Whether results so far rest on no guess and no halt. */
static inline bool solver_is_settled(const ranger *self)
{
    return self->lowest_level == NO_LEVEL && !self->is_halted;
}

/* A pair of these tells whether what was evaluated between them is settled. */
static inline unsigned solver_begin_probe(ranger *self)
{
    unsigned outer_level = self->lowest_level;
    self->lowest_level = NO_LEVEL;
    return outer_level;
}

static inline bool solver_end_probe(ranger *self, unsigned outer_level)
{
    bool is_settled = solver_is_settled(self);
    if (outer_level < self->lowest_level)
        self->lowest_level = outer_level;
    return is_settled;
}

/* Records the constants that TEST compares with, as thresholds for widening. */
void solver_note_test(ranger *self, const ir_node *test);

/* After a halt: true if the query may be asked again, false if the steps have run out. */
bool solver_recover(ranger *self);

/* A halted attempt rests on unknowns, so its answer is sound if the steps have run out. */
static inline bool solver_must_retry(ranger *self)
{
    return self->is_halted && solver_recover(self);
}

#endif
