/* GCC's loops, as ir/loop.h shows them. */
#ifndef RANGER_PLUGIN_READ_LOOPS_H
#define RANGER_PLUGIN_READ_LOOPS_H

#include "plugin/read/view.h"

/* Gives each loop a preheader and one latch, which has to come before the view is opened. */
void open_loops();
/* Calls open_loops, or returns false if the function has no loop. */
bool prepare_loops(function *fun);
ir_loop_host loop_host();
/* Whether STATEMENT is a sanitizer's check that GCC takes to write memory, although it does not. */
bool is_check_call(const gimple *statement);
/* Follows prepare_loops. */
void run_loops(const pass_context *pass);

inline class loop *gcc_loop(const ir_loop *viewed)
{
    return static_cast<class loop *>(viewed->handle);
}

/* loop-editor.cc; as in ir_loop_host. */
void rewrite_loop(const loop_rewrite *plan);
void set_exit_value(const ir_edge *exit, const ir_node *name, const ir_expr *value);

#endif
