/* What GCC's own passes do in each version, and the parts of them that we call. */
#ifndef RANGER_PASSES_H
#define RANGER_PASSES_H

#include "plugin/compat/ranges.h"

#if BUILDING_GCC_MAJOR >= 16
#include "gimple-range-phi.h"
#endif

/* Which `thread` pass follows the first VRP.  The next one follows the loop passes. */
const unsigned threader_after_vrp = BUILDING_GCC_MAJOR >= 12 ? 1 : 2;

/* Limits on threading, of which each version has one as a parameter */

inline unsigned most_thread_blocks()
{
#if BUILDING_GCC_MAJOR >= 13
    return UINT_MAX;
#else
    return param_max_fsm_thread_length;
#endif
}

inline unsigned most_thread_paths()
{
#if BUILDING_GCC_MAJOR >= 13
    return param_max_jump_thread_paths;
#else
    return 64;
#endif
}

const bool vrp_tracks_floats = BUILDING_GCC_MAJOR >= 13;

/* GCC's own Ranger, set up as evrp has it.  Loops and scalar evolutions must be in place. */
#if BUILDING_GCC_MAJOR < 12
class gcc_ranger
{
  public:
    explicit gcc_ranger(function *)
    {
    }

    range_query *operator->() const
    {
        return &query;
    }

  private:
    mutable gimple_ranger query;
};
#else
class gcc_ranger
{
  public:
    explicit gcc_ranger(function *fun) : fun(fun), query(enable_ranger(fun))
    {
#if BUILDING_GCC_MAJOR >= 16
        phi_analysis(*query);
#endif
    }

    ~gcc_ranger()
    {
        disable_ranger(fun);
    }

    gcc_ranger(const gcc_ranger &) = delete;

    range_query *operator->() const
    {
        return query;
    }

  private:
    function *const fun;
    gimple_ranger *const query;
};
#endif

/* Before GCC 15, the cost model of -O2 allows no scalar iterations after a vector loop. */
inline bool vectorizes_any_trip_count()
{
    return BUILDING_GCC_MAJOR >= 15 || flag_vect_cost_model != VECT_COST_MODEL_VERY_CHEAP;
}

/* Whether libstdc++'s `vector::size` takes it for granted that the end follows the start. */
const bool library_assumes_order = BUILDING_GCC_MAJOR >= 15;

/* Whether a loop with several exits can be vectorized. */
const bool vectorizes_early_exits = BUILDING_GCC_MAJOR >= 14;

#endif
