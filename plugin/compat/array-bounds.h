/* Before GCC 15, -Warray-bounds is a part of GCC's VRP.  This runs that part on our ranges. */
#ifndef RANGER_COMPAT_ARRAY_BOUNDS_H
#define RANGER_COMPAT_ARRAY_BOUNDS_H

#include "plugin/compat/ranges.h"

const bool vrp_checks_array_bounds = BUILDING_GCC_MAJOR < 15;

/* Whether any option is on that the checker serves. */
inline bool wants_array_bounds()
{
#if BUILDING_GCC_MAJOR >= 13
    return warn_array_bounds || warn_strict_flex_arrays;
#else
    return warn_array_bounds;
#endif
}

#if BUILDING_GCC_MAJOR < 15

#include "domwalk.h"
#include "gimple-walk.h"
#if BUILDING_GCC_MAJOR == 11
#include "alloc-pool.h"
#include "vr-values.h"
#elif BUILDING_GCC_MAJOR >= 13
#include "pointer-query.h"
#endif

#include "gimple-array-bounds.h"

#if BUILDING_GCC_MAJOR == 11
using checker_query = vr_values;
#else
using checker_query = range_query;
#endif
#if BUILDING_GCC_MAJOR >= 13
using checker_range = vrange;
#else
using checker_range = irange;
#endif

template <typename Lookup> struct array_bounds_query : checker_query {
    explicit array_bounds_query(Lookup &range_before) : range_before(range_before)
    {
    }

    bool range_of_expr(checker_range &result, tree value, gimple *user) final
    {
        range values = TREE_CODE(value) == SSA_NAME ? range_before(value, user) : nullptr;
        if (!values || values->type->kind != TYPE_INTEGER)
#if BUILDING_GCC_MAJOR == 11
            return get_tree_range(result, value);
#else
            return get_global_range_query()->range_of_expr(result, value, user);
#endif
        set_gcc_intervals(result, TREE_TYPE(value), values);
        return true;
    }

#if BUILDING_GCC_MAJOR == 11
    const value_range_equiv *get_value_range(const_tree value, gimple *) final
    {
        return range_query::get_value_range(value, statement);
    }

    gimple *statement = nullptr;
#endif
    Lookup &range_before;
};

#endif

#if BUILDING_GCC_MAJOR == 11
/* This checker does not say which statement it asks about, so it is handed one at a time.  An
   explicit instantiation may name the private function that does so. */
walk_tree_fn operand_checker();
template <walk_tree_fn member> struct operand_checker_access {
    friend walk_tree_fn operand_checker()
    {
        return member;
    }
};
template struct operand_checker_access<&array_bounds_checker::check_array_bounds>;
#endif

/* RANGE_BEFORE gives a name's range before a statement, or null. */
template <typename Lookup> void check_array_bounds(function *fun, Lookup range_before)
{
#if BUILDING_GCC_MAJOR < 15
    array_bounds_query<Lookup> ranges(range_before);
    array_bounds_checker checker(fun, &ranges);
#if BUILDING_GCC_MAJOR == 11
    basic_block entry = ENTRY_BLOCK_PTR_FOR_FN(fun);
    vec<basic_block> blocks = get_all_dominated_blocks(CDI_DOMINATORS, single_succ(entry));
    for (basic_block block : blocks)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            ranges.statement = gsi_stmt(at);
            walk_stmt_info walk = {};
            walk.info = &checker;
            if (gimple_has_location(ranges.statement) && !is_gimple_debug(ranges.statement))
                walk_gimple_op(ranges.statement, operand_checker(), &walk);
        }
    blocks.release();
#else
    set_all_edges_as_executable(fun);
    checker.check();
#endif
#else
    (void)fun, (void)range_before;
#endif
}

#endif
