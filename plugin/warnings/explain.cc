#include "plugin/warnings/explain.h"

#include "plugin/warnings/diagnostics.h"
#include "plugin/warnings/text.h"
#include "plugin/warnings/walks.h"

#include "context.h"

namespace
{

void find_statements(function *fun, const line_request &request, vec<gimple *> *found)
{
    for_each_statement(fun, [&](gimple *statement) {
        const expanded_location place = expand_location(location_of(statement));
        if (place.line == request.line && place.file && names_file(request.file, place.file))
            found->safe_push(statement);
    });
}

/* False if the view has none of the STATEMENTS. */
bool explain(function *fun, const vec<gimple *> &statements)
{
    warning_view view(fun);
    auto_vec<ir_node *, 16> nodes;
    for (gimple *statement : statements)
        if (ir_node *node = view.node_of_statement(statement))
            nodes.safe_push(node);
    warning_state state = {};
    warning_job job = {nullptr, &state, &view.ir, &gimple_reporter, false, false, nullptr, nullptr};
    warning_explain_line(&job, nodes.address(), nodes.length());
    return !nodes.is_empty();
}

class pass_explain : public gimple_opt_pass
{
  public:
    explicit pass_explain(compilation *unit)
        : gimple_opt_pass(pass_data_for(GIMPLE_PASS, "*ranger-explain"), g), unit(unit)
    {
    }

    bool gate(function *) final
    {
        return !unit->lines_to_explain.is_empty();
    }

    unsigned execute(function *fun) final
    {
        for (line_request &request : unit->lines_to_explain) {
            auto_vec<gimple *, 16> statements;
            find_statements(fun, request, &statements);
            if (!statements.is_empty() && explain(fun, statements))
                request.is_answered = true;
        }
        return 0;
    }

  private:
    compilation *const unit;
};

} // namespace

opt_pass *make_pass_explain(compilation *unit)
{
    return new pass_explain(unit);
}

void finish_explaining(const compilation &unit)
{
    if (in_lto_p || flag_syntax_only || seen_error())
        return;
    for (const line_request &request : unit.lines_to_explain)
        if (!request.is_answered)
            inform(UNKNOWN_LOCATION, "ranger: this compilation has no code at line %d of %qs",
                   request.line, request.file);
}
