#include "plugin/warnings/bounds/passes.h"

#include "plugin/warnings/bounds/blind-spots.h"
#include "plugin/warnings/bounds/candidates.h"
#include "plugin/warnings/bounds/reports.h"
#include "plugin/warnings/bounds/view.h"
#include "plugin/warnings/diagnostics.h"

#include "cgraph.h"
#include "context.h"
#include "langhooks.h"

namespace
{

/* A larger function has no demands on its callers. */
const int demanding_blocks = 48;

struct shared_state {
    const compilation *unit;
    bounds_unit bounds;
    statement_history history;
    int dump_number;
};

bool is_enabled(const shared_state &shared)
{
    return !shared.unit->is_disabled[PASS_BOUNDS] && !inhibit_warnings &&
           (lang_GNU_C() || lang_GNU_CXX() || in_lto_p);
}

void watch(void *, void *data)
{
    shared_state &shared = *static_cast<shared_state *>(data);
    if (!is_enabled(shared))
        return;
    shared.bounds.allocation_limit = limit_from(warn_alloc_size_limit);
    shared.bounds.is_strict = warn_array_bounds > 1;
    watch_warnings(&shared.history, shared.dump_number);
}

enum instance_kind { AS_WRITTEN, AFTER_INLINING, UNOPTIMISED, BEFORE_EXPANSION };

class pass_bounds : public gimple_opt_pass
{
  public:
    pass_bounds(const char *name, instance_kind kind, shared_state *shared)
        : gimple_opt_pass(pass_data_for(GIMPLE_PASS, name), g), kind(kind), shared(shared)
    {
    }

    bool gate(function *) final
    {
        return is_enabled(*shared) && (kind != UNOPTIMISED || !optimize) &&
               (kind != BEFORE_EXPANSION || warns_while_expanding);
    }

    unsigned execute(function *fun) final
    {
        const timed_item timed("ranger-bounds");
        watch(nullptr, shared);
        auto_vec<gimple *, 32> statements;
        if (kind == BEFORE_EXPANSION) {
            shared->history.keep_calls(fun);
        } else if (kind != AS_WRITTEN) {
            shared->history.begin_function(fun);
            if (optimize)
                find_candidates(fun, {true, true, false, false, nullptr}, &statements);
            for (const gimple *statement : statements)
                if (has_blind_spot(statement))
                    shared->history.note_blind_spot(statement);
        } else if (!DECL_IN_SYSTEM_HEADER(fun->decl) || warn_system_headers) {
            shared->history.note_source(fun);
            find_candidates(fun, written_kinds(fun), &statements);
        }
        if (statements.is_empty())
            return 0;
        const bool had_dominators = dom_info_available_p(fun, CDI_DOMINATORS);
        keep_suspects(fun, &statements);
        if (!statements.is_empty())
            examine(fun, statements);
        /* The next pass must find things as it would without the warnings. */
        if (kind != AS_WRITTEN && !had_dominators)
            free_dominance_info(fun, CDI_DOMINATORS);
        return 0;
    }

  private:
    static bool has_demands(const function *fun)
    {
        return n_basic_blocks_for_fn(fun) <= demanding_blocks &&
               cgraph_node::get(fun->decl)->callers;
    }

    candidate_kinds written_kinds(const function *fun) const
    {
        return {warn_array_bounds != 0, warn_stringop_overflow || warn_stringop_overread,
                warn_shift_count_overflow || warn_div_by_zero || warn_overflow, has_demands(fun),
                &shared->bounds};
    }

    bounds_job job_for(bounds_view &view) const
    {
        const bool records_demands = kind == AS_WRITTEN && has_demands(view.fun);
        return {&shared->bounds,
                &view.ir,
                &gimple_bounds_host,
                &gimple_reporter,
                records_demands ? DECL_UID(view.fun->decl) : 0,
                kind != AS_WRITTEN,
                nullptr};
    }

    void keep_suspects(function *fun, vec<gimple *> *statements) const
    {
        bounds_view view(fun, false);
        bounds_job job = job_for(view);
        unsigned kept = 0;
        for (gimple *statement : *statements) {
            ir_node *node = view.node_of_statement(statement);
            if (node && bounds_suspects(&job, node))
                (*statements)[kept++] = statement;
        }
        statements->truncate(kept);
    }

    void examine(function *fun, const vec<gimple *> &statements) const
    {
        static const char *const words[] = {"dead", "refuted", "suspect", "faulty"};
        bounds_view view(fun, true);
        bounds_job job = job_for(view);
        for (gimple *statement : statements) {
            ir_node *node = view.node_of_statement(statement);
            bounds_finding finding = {};
            const bounds_grade grade = bounds_examine(&job, node, &finding);
            if (kind != AS_WRITTEN)
                shared->history.set_grade(statement, grade);
            else if (grade == GRADE_FAULTY && !is_suppressed(statement))
                hold_finding(finding);
            if (dump_file) {
                fprintf(dump_file, "Line %u is %s: ", gimple_reporter.line_of(node), words[grade]);
                view.ir.reader->print_statement(dump_file, node);
                fputc('\n', dump_file);
            }
        }
    }

    /* The front end marks the code that it makes up, and what it has warned about. */
    static bool is_suppressed(const gimple *statement)
    {
        return warning_suppressed_p(statement, array_bounds_option);
    }

    const instance_kind kind;
    shared_state *const shared;
};

} // namespace

void register_bounds(const char *plugin_name, const compilation *unit, const char *as_written)
{
    static shared_state shared;
    shared.unit = unit;
    const auto add = [&](const char *name, instance_kind kind, const char *anchor, unsigned which) {
        opt_pass *pass = new pass_bounds(name, kind, &shared);
        register_before(plugin_name, pass, PASS_BOUNDS, anchor, which);
        return pass->static_pass_number;
    };
    add("ranger-bounds1", AS_WRITTEN, as_written, 1);
    shared.dump_number = add("ranger-bounds2", AFTER_INLINING, "post_ipa_warn", 1);
    /* This anchor is in the pipeline of -Og. */
    add("ranger-bounds3", AFTER_INLINING, "post_ipa_warn", 2);
    add("ranger-bounds4", UNOPTIMISED, "sanopt", 1);
    register_at(plugin_name, new pass_bounds("*ranger-bounds-calls", BEFORE_EXPANSION, &shared),
                "optimized", 1, PASS_POS_INSERT_AFTER);
    register_callback(plugin_name, PLUGIN_REGISTER_GGC_ROOTS, nullptr,
                      const_cast<ggc_root_tab *>(finding_roots));
    register_callback(plugin_name, PLUGIN_START_UNIT, watch, &shared);
    register_callback(
        plugin_name, PLUGIN_FINISH_UNIT, [](void *, void *) { report_findings(); }, nullptr);
}
