/* From values to linear forms.  Expanding replaces an SSA name by its definition, through sums,
   constant factors and conversions, wherever they are known not to wrap. */
#ifndef RANGER_EXPAND_H
#define RANGER_EXPAND_H

#include "gori/relations/linear.h"

/* Adds FACTOR times VALUE to SUM, exactly, given that POINT is reached. */
void expand_value(range_query *query, linear *sum, ir_node *value, num factor, ir_point point);

/* Sets OPENED to FORM, with each of its names expanded. */
void expand_form(range_query *query, const linear *form, ir_point point, linear *opened);

/* Adds a form that equals FACTOR times VALUE modulo 2^precision of its type. */
void expand_modular(range_query *query, linear *sum, ir_node *value, num factor, ir_point point);

/* Adds VALUE as an offset that is taken not to wrap, so that it may come out negative. */
void expand_offset(range_query *query, linear *sum, ir_node *value, ir_point point);

/* Sets DIFFERENCE to A minus B. */
void expand_difference(range_query *query, linear *difference, ir_node *a, ir_node *b,
                       ir_point point);

/* Sets STEP to a form in NODE's direct operands that equals NODE modulo 2^precision.  False if NODE
   is not linear. */
bool expand_step(ir_node *node, linear *step);
/* Whether NODE equals that form exactly, because an overflow would be undefined or would trap. */
bool expand_step_is_exact(const ir_node *node);

/* A linear operation that may wrap.  It is BASE plus the one number in WINDOW that equals INNER
   modulo the window's size.  So it is at least BASE + INNER unless INNER lies above the window, and
   at most that unless INNER lies below. */
typedef struct wrapped_form {
    linear base, inner;
    interval window;
} wrapped_form;

bool expand_wrapped(range_query *query, ir_node *node, ir_point point, wrapped_form *form);

#endif
