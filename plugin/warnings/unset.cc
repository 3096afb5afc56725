#include "plugin/warnings/unset.h"

#include "plugin/warnings/bridge.h"

extern "C" {
#include "passes/warnings/unset.h"
}

namespace
{

/* Variables of one function, and PHIs and other uses of one variable. */
enum { MAX_VARIABLES = 32, MAX_NAMES = 48, MAX_USES = 48 };

struct real_use {
    tree name;
    basic_block block;
};

/* Where an undefined value goes. */
struct web {
    auto_vec<tree, 8> names;
    auto_vec<real_use, 8> uses;

    /* False if there is too much, or if the value is used other than through a PHI. */
    bool follow(tree undefined)
    {
        names.safe_push(undefined);
        for (unsigned i = 0; i < names.length(); i++)
            if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI(names[i]) || !add_users(names[i]))
                return false;
        return !uses.is_empty();
    }

    bool add_users(tree name)
    {
        imm_use_iterator all;
        use_operand_p use;
        FOR_EACH_IMM_USE_FAST (use, all, name) {
            gimple *user = USE_STMT(use);
            if (is_gimple_debug(user))
                continue;
            if (!is_a<gphi *>(user))
                uses.safe_push({name, gimple_bb(user)});
            else if (!names.contains(gimple_phi_result(user)))
                names.safe_push(gimple_phi_result(user));
            if (names.length() > MAX_NAMES || uses.length() > MAX_USES)
                return false;
        }
        return name != names[0] || uses.is_empty();
    }
};

bool is_always_set(function_view &view, ranger *engine, const web &found)
{
    auto_vec<ir_node *, 8> nodes;
    for (tree name : found.names)
        nodes.safe_push(view.node_for(name));
    if (nodes.contains(nullptr))
        return false;
    for (const real_use &use : found.uses)
        if (unset_may_reach(engine, {nodes.address(), nodes.length()}, view.node_for(use.name),
                            ir_start(ir_read(view.block_for(use.block)))))
            return false;
    return true;
}

void list_undefined(function *fun, vec<tree> *names)
{
    unsigned i = 0;
    tree name = NULL_TREE;
    FOR_EACH_SSA_NAME (i, name, fun) {
        web found;
        tree variable = SSA_NAME_VAR(name);
        if (SSA_NAME_IS_DEFAULT_DEF(name) && variable && VAR_P(variable) &&
            !virtual_operand_p(name) && !warning_suppressed_p(variable, OPT_Wmaybe_uninitialized) &&
            names->length() < MAX_VARIABLES && found.follow(name))
            names->safe_push(name);
    }
}

} // namespace

void excuse_set_variables(function *fun, const compilation *unit)
{
    auto_vec<tree, 8> undefined;
    if (warn_maybe_uninitialized && edits_function(unit))
        list_undefined(fun, &undefined);
    if (undefined.is_empty())
        return;
    const timed_item timed("ranger-unset");
    const bool had_dominators = dom_info_available_p(fun, CDI_DOMINATORS);
    {
        function_view view(fun, unit->engine.verify);
        ranger *engine = ranger_new(&view.ir, EFFORT_FULL);
        for (tree name : undefined) {
            web found;
            tree variable = SSA_NAME_VAR(name);
            if (variable && found.follow(name) && is_always_set(view, engine, found))
                suppress_warning(variable, OPT_Wmaybe_uninitialized);
        }
    }
    if (!had_dominators)
        free_dominance_info(fun, CDI_DOMINATORS);
}
