#include "plugin/merging.h"

#include "plugin/read/places.h"
#include "plugin/read/program.h"

namespace
{

void forget_ranges(cgraph_node *node)
{
    function *body = body_of(node);
    if (!body)
        return;
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME (version, name, body)
        reset_flow_sensitive_info(name);
}

} // namespace

void forget_merged_functions(session *unit)
{
    cgraph_node *node;
    FOR_EACH_DEFINED_FUNCTION (node) {
        if (!node->icf_merged)
            continue;
        const call_summary nothing = {};
        unit_set_summary(&unit->facts, slot_of_decl(node->decl), &nothing);
        if (!merging_minds_ranges)
            forget_ranges(node);
    }
}

void forget_ranges_in_split_parts()
{
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        if (node->split_part)
            forget_ranges(node);
}
