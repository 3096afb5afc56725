#include "plugin/program/pass.h"

#include "plugin/program/partitions.h"
#include "plugin/read/survey.h"
#include "plugin/remedies/merging.h"

#include "context.h"

namespace
{

/* At the link, each function has the flags that it was compiled with. */
bool has_optimised_function()
{
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        if (opt_for_fn(node->decl, optimize))
            return true;
    return false;
}

void before_streaming()
{
    if (flag_generate_lto && !in_lto_p)
        pass_survey_on();
}

class pass_slots : public ipa_opt_pass_d
{
  public:
    explicit pass_slots(compilation *unit)
        : ipa_opt_pass_d(pass_data_for(IPA_PASS, "*ranger-slots"), g, before_streaming, nullptr,
                         nullptr, nullptr, nullptr, nullptr, 0, nullptr, nullptr),
          unit(unit)
    {
    }

    bool gate(function *) final
    {
        return !seen_error();
    }

    unsigned execute(function *) final
    {
        const timed_item timed("ranger-slots");
        if (in_lto_p && has_optimised_function())
            solve_link();
        else if (!in_lto_p && !unit->is_disabled[PASS_RVRP] && pass_kinds[PASS_RVRP].is_wanted())
            solve_unit();
        return 0;
    }

  private:
    void solve_unit() const
    {
        forget_merged_functions(&unit->engine);
        source_finder finder(unit->engine.verify);
        const ir_program program = finder.program();
        slots_solve(&unit->engine, &program);
    }

    /* The finder completes the survey, which the other passes need even without RVRP. */
    void solve_link() const
    {
        survey_unit();
        source_finder finder(unit->engine.verify);
        pass_survey_on();
        if (unit->is_disabled[PASS_RVRP])
            return;
        const ir_program program = finder.program();
        slots_solve(&unit->engine, &program);
        export_facts(&unit->engine.facts, finder);
    }

    compilation *const unit;
};

void before_function(void *, void *unit)
{
    if (in_lto_p)
        import_facts(&static_cast<compilation *>(unit)->engine.facts);
}

} // namespace

void register_slots(const char *plugin_name, compilation *unit)
{
    /* After ICF: merging two functions later would give each the other's callers, whose arguments
       are not in its slots. */
    register_at(plugin_name, new pass_slots(unit), "icf", 1, PASS_POS_INSERT_AFTER);
    register_callback(plugin_name, PLUGIN_ALL_PASSES_START, before_function, unit);
}
