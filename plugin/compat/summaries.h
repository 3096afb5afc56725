/* The inliner's estimates of functions and calls, with the headers that each version needs. */
#ifndef RANGER_SUMMARIES_H
#define RANGER_SUMMARIES_H

#include "plugin/compat.h"

/* GCC has a template with the name of the engine's type.  No function that we call mentions it. */
#define call_summary gcc_call_summary

#include "alloc-pool.h"
#include "cgraph.h"
#include "sreal.h"
#include "symbol-summary.h"
#if BUILDING_GCC_MAJOR >= 14
#include "ipa-cp.h"
#endif
#include "ipa-prop.h"

#include "ipa-fnsummary.h"

#undef call_summary

/* A condition on a function's arguments and context, under which some of its code runs. */
using size_condition = decltype(size_time_entry::exec_predicate);

#endif
