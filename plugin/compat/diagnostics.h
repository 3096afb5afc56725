/* How each version lets a plugin see a warning before it is given, and withdraw it.

   Only one source file may include this. */
#ifndef RANGER_COMPAT_DIAGNOSTICS_H
#define RANGER_COMPAT_DIAGNOSTICS_H

#include "plugin/compat/options.h"

/* Is asked about every warning, whether its option is on or not.  SCOPE may be null. */
using warning_filter = bool (*)(int option, location_t place, tree scope);

namespace interception
{

static warning_filter withdraws;

#if BUILDING_GCC_MAJOR < 12

/* No hook sees a warning's location before it is counted.  So its text is discarded, with that of
   its notes, and the count is taken back. */
static diagnostic_starter_fn usual_start;
static diagnostic_finalizer_fn usual_finish;
static bool is_discarding;

static void start(diagnostic_context *context, diagnostic_info *info)
{
    if (info->kind != DK_NOTE)
        is_discarding =
            info->option_index && withdraws(info->option_index, diagnostic_location(info),
                                            static_cast<tree>(info->x_data));
    if (!is_discarding)
        usual_start(context, info);
}

static void finish(diagnostic_context *context, diagnostic_info *info, diagnostic_t first_kind)
{
    if (!is_discarding)
        return usual_finish(context, info, first_kind);
    pp_clear_output_area(context->printer);
    const bool is_promoted = info->kind == DK_ERROR && first_kind == DK_WARNING;
    diagnostic_kind_count(context, is_promoted ? DK_WERROR : info->kind)--;
    info->kind = DK_NOTE;
}

static void install()
{
    if (diagnostic_starter(global_dc) != start)
        usual_start = diagnostic_starter(global_dc);
    if (diagnostic_finalizer(global_dc) != finish)
        usual_finish = diagnostic_finalizer(global_dc);
    diagnostic_starter(global_dc) = start;
    diagnostic_finalizer(global_dc) = finish;
}

#else

#if BUILDING_GCC_MAJOR >= 16
using context = diagnostics::context;
using context_argument = const context &;
using info_type = diagnostics::diagnostic_info;
#else
using context = diagnostic_context;
using context_argument = context *;
using info_type = diagnostic_info;
#endif
using locator = void (*)(context_argument, info_type *);

#if BUILDING_GCC_MAJOR >= 14
/* The member has a setter but no getter.  An explicit instantiation may name a private member. */
locator &locator_of(context *owner);
template <locator context::*member> struct locator_access {
    friend locator &locator_of(context *owner)
    {
        return owner->*member;
    }
};
template struct locator_access<&context::m_set_locations_cb>;
#else
static locator &locator_of(context *owner)
{
    return owner->set_locations_cb;
}
#endif

static locator usual_locate;

/* GCC calls this before it tests whether the option is on.  A warning is withdrawn by giving it to
   an option that C and C++ do not have. */
static void locate(context_argument owner, info_type *info)
{
    usual_locate(owner, info);
#if BUILDING_GCC_MAJOR >= 16
    int &option = info->m_option_id.m_idx;
    const char *text = info->m_message.m_format_spec;
#elif BUILDING_GCC_MAJOR == 15
    int &option = info->option_id.m_idx;
    const char *text = info->message.m_format_spec;
#elif BUILDING_GCC_MAJOR == 14
    int &option = info->option_index;
    const char *text = info->message.m_format_spec;
#else
    int &option = info->option_index;
    const char *text = info->message.format_spec;
#endif
    const location_t place = diagnostic_location(info);
    /* Without a text, GCC only asks whether it could warn. */
    if (option && text && withdraws(option, place, LOCATION_BLOCK(place)))
        option = OPT_Wassign_intercept;
}

static void install()
{
    locator &current = locator_of(global_dc);
    if (!current || current == locate)
        return;
    usual_locate = current;
    current = locate;
}

#endif

} // namespace interception

/* May be called again, as -flto makes GCC reset its hooks. */
inline void filter_warnings(warning_filter withdraws)
{
    interception::withdraws = withdraws;
    interception::install();
}

/* Counts the warning that a filter is being asked about only after it has answered. */
inline int warnings_given(bool is_in_filter)
{
    return warningcount + werrorcount - (is_in_filter && BUILDING_GCC_MAJOR < 12);
}

#endif
