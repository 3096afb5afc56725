/* The warning options, where they differ between versions. */
#ifndef RANGER_COMPAT_OPTIONS_H
#define RANGER_COMPAT_OPTIONS_H

#include "plugin/compat/statements.h"

#include "diagnostic.h"

#if BUILDING_GCC_MAJOR >= 13
const opt_code array_bounds_option = OPT_Warray_bounds_;
#else
const opt_code array_bounds_option = OPT_Warray_bounds;
#endif

/* Whether warnings about calls come only once the function's GIMPLE is being dismantled. */
const bool warns_while_expanding = BUILDING_GCC_MAJOR < 12;

/* False if OPTION is switched off at PLACE, as far as GCC can say without warning. */
inline bool may_warn_at(location_t place, opt_code option)
{
#if BUILDING_GCC_MAJOR >= 12
    return warning_enabled_at(place, option);
#else
    (void)place, (void)option;
    return true;
#endif
}

#endif
