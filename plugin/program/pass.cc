#include "plugin/program/pass.h"

#include "plugin/read/program.h"
#include "plugin/remedies/merging.h"

#include "context.h"

namespace
{

class pass_slots : public ipa_opt_pass_d
{
  public:
    explicit pass_slots(compilation *unit)
        : ipa_opt_pass_d(pass_data_for(IPA_PASS, "*ranger-slots"), g, nullptr, nullptr, nullptr,
                         nullptr, nullptr, nullptr, 0, nullptr, nullptr),
          unit(unit)
    {
    }

    /* The link step of LTO has no bodies at this point. */
    bool gate(function *) final
    {
        return !unit->is_disabled[PASS_RVRP] && pass_kinds[PASS_RVRP].is_wanted() && !in_lto_p &&
               !seen_error();
    }

    unsigned execute(function *) final
    {
        const timed_item timed("ranger-slots");
        forget_merged_functions(&unit->engine);
        solve_program(&unit->engine);
        return 0;
    }

  private:
    compilation *const unit;
};

} // namespace

void register_slots(const char *plugin_name, compilation *unit)
{
    /* After ICF: merging two functions later would give each the other's callers, whose arguments
       are not in its slots. */
    register_at(plugin_name, new pass_slots(unit), "icf", 1, PASS_POS_INSERT_AFTER);
}
