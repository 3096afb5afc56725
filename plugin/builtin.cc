#include "plugin/builtin.h"

#include "plugin/compat/array-bounds.h"
#include "plugin/read/survey.h"
#include "plugin/read/view.h"

#include "context.h"

namespace
{

struct counterpart {
    const char *name;
    pass_kind_id ours;
};

const counterpart counterparts[] = {
    {"evrp", PASS_RVRP},     {"vrp", PASS_RVRP},          {"ethread", PASS_THREAD},
    {"thread", PASS_THREAD}, {"threadfull", PASS_THREAD},
};

const counterpart *counterpart_of(const opt_pass *pass)
{
    /* GCC calls this before every pass, so dismiss most of them by the first letter. */
    const char *name = pass->name;
    if (!name || (*name != 'e' && *name != 'v' && *name != 't'))
        return nullptr;
    for (const counterpart &each : counterparts)
        if (strcmp(name, each.name) == 0)
            return &each;
    return nullptr;
}

void override_gate(void *is_open, void *unit)
{
    const counterpart *found = counterpart_of(current_pass);
    if (found && stands_in(static_cast<compilation *>(unit), found->ours))
        *static_cast<bool *>(is_open) = false;
}

/* NAME's range just before USER, or at its definition if the view does not have USER.  Null if NAME
   is not tracked. */
range range_before(function_view &view, ranger *engine, tree name, gimple *user)
{
    ir_node *value = view.node_for(name);
    if (!value)
        return nullptr;
    const ir_node *place = user && gimple_bb(user) ? view.node_of_statement(user) : nullptr;
    if (!place || !value->id || !ir_dominates(value->block, place->block))
        return ranger_of(engine, value);
    return ranger_at(engine, value, ir_before(place));
}

/* Where -Warray-bounds is part of GCC's VRP, runs GCC's checker on our ranges. */
class pass_array_bounds : public gimple_opt_pass
{
  public:
    explicit pass_array_bounds(compilation *unit)
        : gimple_opt_pass(pass_data_for(GIMPLE_PASS, "*ranger-array-bounds"), g), unit(unit)
    {
    }

    bool gate(function *) final
    {
        return wants_array_bounds() && stands_in(unit, PASS_RVRP);
    }

    unsigned execute(function *fun) final
    {
        const timed_item timed("ranger-array-bounds");
        function_view view(fun, unit->engine.verify);
        ranger *engine = ranger_new(&view.ir, EFFORT_QUICK);
        check_array_bounds(
            fun, [&](tree name, gimple *user) { return range_before(view, engine, name, user); });
        return 0;
    }

  private:
    compilation *const unit;
};

} // namespace

bool stands_in(const compilation *unit, pass_kind_id kind)
{
    if (unit->keeps_builtin || unit->is_disabled[kind] || is_left_to_gcc())
        return false;
    /* GCC's early threader also runs at -Og, and on GCC 11 without -fthread-jumps. */
    if (!pass_kinds[kind].is_wanted())
        return false;
    /* GCC's VRP also propagates copies and folds statements, which matters if nothing else does. */
    if (!flag_tree_ccp || !flag_tree_forwprop)
        return false;
    /* There we take signed arithmetic to wrap, and so fold less than GCC does. */
    if (flags_check_only_bounds())
        return false;
    /* GCC's passes are still of use where they know more of floating point than we do. */
    return !vrp_tracks_floats ||
           !(float_exceptions_matter() || (kind == PASS_RVRP && has_floats_beyond_us()));
}

void register_stand_ins(const char *plugin_name, compilation *unit)
{
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, override_gate, unit);
    if (vrp_checks_array_bounds)
        register_at(plugin_name, new pass_array_bounds(unit), "vrp", 1, PASS_POS_INSERT_AFTER);
}
