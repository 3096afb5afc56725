/* A ranger that also uses the guesses of this folder. */
#ifndef RANGER_INSTALL_H
#define RANGER_INSTALL_H

#include "cache/ranger.h"
#include "ir/guesses.h"

/* FUNCTION must have the reader of ir/guesses.h.  Call guesses_look_around before any query. */
ranger *guesses_new_ranger(ir_function *function);

/* How deep a warning looks into other functions, and how many it may visit for one statement. */
enum { USUAL_DEPTH = 3, USUAL_VISITS = 32 };

/* Lets the ranger look into callers and callees, DEPTH functions deep.  Each look takes one from
 *VISITS_LEFT. */
void guesses_look_around(ranger *self, unsigned depth, unsigned *visits_left);

#endif
