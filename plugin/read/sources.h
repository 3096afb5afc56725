/* The statements that give a function its arguments, or a variable its values.  The optimiser and
   the warnings each have their own test of whether the list is complete. */
#ifndef RANGER_SOURCES_H
#define RANGER_SOURCES_H

#include "plugin/read/program.h"

struct source {
    /* The function that has the statement. */
    symtab_node *holder;
    gimple *statement;
};

/* False unless every call passes what the definition expects. */
bool list_calls_of(cgraph_node *callee, vec<source> *calls);
/* Whether USE is an assignment to a place that has a slot. */
bool stores_to_slot(const ipa_ref *use);
/* False unless every reference is such an assignment, or a load. */
bool list_stores_to(varpool_node *variable, vec<source> *stores);
uint64_t slot_of_store(const source &store);

#endif
