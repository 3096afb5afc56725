/* The walks over GIMPLE that the warnings share: over statements, and back through definitions,
   memory states and inlined calls. */
#ifndef RANGER_WARNINGS_WALKS_H
#define RANGER_WARNINGS_WALKS_H

#include "plugin/bridge.h"

/* Calls VISIT with each statement of FUN, apart from PHIs and debug statements. */
template <typename Visitor> void for_each_statement(function *fun, Visitor visit)
{
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, fun)
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at);
             gsi_next_nondebug(&at))
            visit(gsi_stmt(at));
}

/* Null unless VALUE is an SSA name. */
inline gimple *definition_of(tree value)
{
    return TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
}

/* The assignment that defines VALUE without reading memory, or null. */
inline gassign *computation_of(tree value)
{
    gassign *step = safe_dyn_cast<gassign *>(definition_of(value));
    return step && !gimple_vuse(step) ? step : nullptr;
}

/* The address, name or reference that VALUE is a copy or a load of; otherwise VALUE. */
inline tree assigned_value(tree value)
{
    const gimple *step = definition_of(value);
    return step && gimple_assign_single_p(step) ? gimple_assign_rhs1(step) : value;
}

/* The pointer that the reference REF goes through, or null if it names its object. */
inline tree pointer_under(tree ref)
{
    tree base = get_base_address(ref);
    return base && TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : NULL_TREE;
}

/* The member after FIELD, or null. */
inline tree next_field(tree field)
{
    do
        field = DECL_CHAIN(field);
    while (field && TREE_CODE(field) != FIELD_DECL);
    return field;
}

/* The innermost inlined call that SCOPE lies in, or null.  SCOPE may be null. */
inline tree inlined_call_around(tree scope)
{
    for (; scope && TREE_CODE(scope) == BLOCK; scope = BLOCK_SUPERCONTEXT(scope))
        if (inlined_function_outer_scope_p(scope))
            return scope;
    return NULL_TREE;
}

/* For a range-based `for`: up to LIMIT virtual operands, nearest first.  The last is that of a join
   or of the entry, if the walk gets so far. */
class states_before
{
  public:
    states_before(const gimple *statement, unsigned limit)
        : state(gimple_vuse(statement)), left(limit)
    {
    }

    states_before begin() const
    {
        return *this;
    }

    states_before end() const
    {
        return *this;
    }

    bool operator!=(const states_before &) const
    {
        return state && left;
    }

    tree operator*() const
    {
        return state;
    }

    void operator++()
    {
        state = gimple_vuse(SSA_NAME_DEF_STMT(state));
        left--;
    }

  private:
    tree state;
    unsigned left;
};

#endif
