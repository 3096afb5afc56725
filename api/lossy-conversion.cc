/* An example of a plugin that uses Ranger: it warns of each conversion to a narrower integer that
   may change a value, and leaves alone those that the code has made safe. */
#include "ranger-api.h"

#include "gcc-plugin.h"

#include "backend.h"
#include "tree.h"

#include "gimple.h"
#include "tree-pass.h"

#include "context.h"
#include "diagnostic-core.h"
#include "gimple-iterator.h"

__attribute__((visibility("default"))) int plugin_is_GPL_compatible;

namespace
{

void check(const ranger_api &api, ranger_handle *ranger, gimple *conversion)
{
    tree value = gimple_assign_rhs1(conversion);
    tree from = TREE_TYPE(value), to = TREE_TYPE(gimple_assign_lhs(conversion));
    if (!INTEGRAL_TYPE_P(from) || !INTEGRAL_TYPE_P(to) ||
        TYPE_PRECISION(to) >= TYPE_PRECISION(from))
        return;
    ranger_values values;
    if (api.range(ranger, value, ranger_before(conversion), &values) != RANGER_OK ||
        values.is_empty)
        return;
    tree least = values.parts[0].low, most = values.parts[values.part_count - 1].high;
    if (!int_fits_type_p(least, to) || !int_fits_type_p(most, to))
        warning_at(gimple_location(conversion), 0,
                   "conversion to %qT may change a value between %E and %E", to, least, most);
}

class lossy_conversions : public gimple_opt_pass
{
  public:
    lossy_conversions()
        : gimple_opt_pass({GIMPLE_PASS, "lossy", OPTGROUP_NONE, TV_NONE, PROP_ssa, 0, 0, 0, 0}, g)
    {
    }

    unsigned execute(function *fun) final
    {
        const ranger_api *api = ranger_api_find();
        if (!api)
            fatal_error(UNKNOWN_LOCATION, "this plugin needs %<-fplugin=ranger.so%> too");
        ranger_handle *ranger = api->open();
        basic_block block = nullptr;
        FOR_EACH_BB_FN (block, fun) {
            for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
                if (gimple_assign_cast_p(gsi_stmt(at)))
                    check(*api, ranger, gsi_stmt(at));
        }
        api->close(ranger);
        return 0;
    }
};

} // namespace

__attribute__((visibility("default"))) int plugin_init(plugin_name_args *plugin_info,
                                                       plugin_gcc_version *)
{
    register_pass_info place = {new lossy_conversions, "ssa", 1, PASS_POS_INSERT_AFTER};
    register_callback(plugin_info->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &place);
    return 0;
}
