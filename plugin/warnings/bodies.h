/* The bodies of other functions: a call's callee, and the places where a value comes from. */
#ifndef RANGER_BODIES_H
#define RANGER_BODIES_H

#include "plugin/warnings/bridge.h"

/* The callee's body, if STATEMENT is a call and that is available in SSA form. */
function *body_called_by(const gimple *statement);

/* Whether only this file can name the static VARIABLE. */
bool is_private_variable(tree variable);

/* For ir_guess_reader. */
void visit_callee(const ir_node *call, unsigned block_limit, ir_visitor visit, void *data);
bool visit_sources(const ir_node *value, unsigned limit, ir_visitor visit, void *data);
void visit_callers(ir_function *, unsigned limit, ir_visitor visit, void *data);
bool visit_users(const ir_object *object, unsigned limit, ir_visitor visit, void *data);
bool is_own(ir_function *, const ir_object *object);
unsigned calls_given(const ir_node *name, ir_node **calls, unsigned limit);

#endif
