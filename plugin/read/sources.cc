#include "plugin/read/sources.h"

#include "plugin/read/places.h"

bool list_calls_of(cgraph_node *callee, vec<source> *calls)
{
    for (cgraph_edge *call = callee->callers; call; call = call->next_caller) {
        if (!fits_callee(call->call_stmt, callee))
            return false;
        calls->safe_push({call->caller, call->call_stmt});
    }
    return true;
}

bool stores_to_slot(const ipa_ref *use)
{
    return use->use == IPA_REF_STORE && use->stmt && gimple_assign_single_p(use->stmt) &&
           slot_of_store({use->referring, use->stmt});
}

bool list_stores_to(varpool_node *variable, vec<source> *stores)
{
    ipa_ref *use = nullptr;
    for (unsigned i = 0; variable->iterate_referring(i, use); i++) {
        if (use->use == IPA_REF_LOAD)
            continue;
        if (!stores_to_slot(use))
            return false;
        stores->safe_push({use->referring, use->stmt});
    }
    return true;
}

uint64_t slot_of_store(const source &store)
{
    return slot_of_reference(gimple_assign_lhs(store.statement));
}
