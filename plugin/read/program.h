/* Callees and parameters, as ir/program.h shows them.  calls.cc has the definitions. */
#ifndef RANGER_PLUGIN_READ_PROGRAM_H
#define RANGER_PLUGIN_READ_PROGRAM_H

#include "plugin/read/view.h"

#include "cgraph.h"

/* Null unless HOLDER is a function whose body is available in SSA form. */
function *body_of(symtab_node *holder);
/* Whether CALL, which may be null, names CALLEE and passes what its definition expects. */
bool fits_callee(const gimple *call, const cgraph_node *callee);
/* False unless DECL is a parameter of the current function. */
bool find_parameter(tree decl, unsigned *index);
/* Whether the body that we see is the one that runs, and may be analysed. */
bool is_transparent(cgraph_node *node);
/* As ctor_for_folding, but error_mark_node too if another definition may take VARIABLE's place. */
tree constant_contents(tree variable);
/* Whether control may enter or leave FUNCTION other than by the calls that we see: GCC adds calls
   to variants and vector clones later on, and a function may return a second time. */
bool has_hidden_entries(tree function);
/* Whether GCC's switches let ranges pass between FUNCTION and others. */
bool shares_facts(tree function);
/* False if BODY may be left by __builtin_return, or by an exception or a trap that GCC would
   delete along with an unused call. */
bool returns_plainly(function *body);
/* Of a parameter of FUNCTION.  Clones share their original's, except in the link step of LTO. */
uint64_t slot_of_parameter(tree decl, tree function);

extern const ir_call_reader gimple_call_reader;

#endif
