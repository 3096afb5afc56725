#include "plugin/pipeline.h"

#include "plugin/builtin.h"
#include "plugin/drawing.h"
#include "plugin/edit/addresses.h"
#include "plugin/edit/copier.h"
#include "plugin/edit/editor.h"
#include "plugin/edit/holding.h"
#include "plugin/edit/postconditions.h"
#include "plugin/gcc-answers.h"
#include "plugin/inlining.h"
#include "plugin/program/finder.h"
#include "plugin/program/pass.h"
#include "plugin/read/known.h"
#include "plugin/read/loops.h"
#include "plugin/read/survey.h"
#include "plugin/remedies/remedies.h"
#include "plugin/report/machine.h"
#include "plugin/report/output.h"
#include "plugin/report/source.h"
#include "plugin/values/host.h"
#include "plugin/warnings/warnings.h"

#include "context.h"
#include "pass_manager.h"

namespace
{

bool wants_vrp()
{
    return flag_tree_vrp && optimize && !optimize_debug;
}

bool wants_threads()
{
    return flag_thread_jumps && optimize && !optimize_debug;
}

void run_threader(const pass_context *pass)
{
    /* At -O1 GCC runs only its early threader. */
    if (pass->stage != STAGE_EARLY && !flag_expensive_optimizations)
        return;
    const thread_options options = thread_options_for(cfun);
    thread_run(pass, &options);
}

struct pass_instance {
    pass_kind_id kind;
    const char *name;
    pass_stage stage;
    /* The instance runs directly before this pass of GCC's.  OCCURRENCE counts from 1. */
    const char *anchor;
    unsigned occurrence;
    /* In place of that of its kind. */
    void (*run)(const pass_context *pass) = nullptr;
};

const pass_instance pass_instances[] = {
    {PASS_RVRP, "rvrp1", STAGE_EARLY, "evrp", 1},
    {PASS_RVRP, "rvrp2", STAGE_INLINED, "vrp", 1},
    {PASS_RVRP, "rvrp3", STAGE_LATE, "vrp", 2},
    {PASS_CHECKS, "ranger-checks1", STAGE_EARLY, "mergephi", 1},
    {PASS_CHECKS, "ranger-checks2", STAGE_INLINED, "cunrolli", 1},
    {PASS_VALUES, "ranger-values", STAGE_BEFORE_LOOPS, "fix_loops", 1},
    {PASS_CHECKS, "ranger-checks3", STAGE_BEFORE_LOOPS, "fix_loops", 1},
    {PASS_CHECKS, "ranger-checks4", STAGE_LATE, "wrestrict", 1},
    {PASS_LOOPS, "ranger-loops", STAGE_INLINED, "laddress", 1},
    {PASS_THREAD, "ranger-thread1", STAGE_EARLY, "mergephi", 1},
    {PASS_THREAD, "ranger-thread2", STAGE_INLINED, "thread", threader_after_vrp},
    {PASS_THREAD, "ranger-thread3", STAGE_LATE, "thread", threader_after_vrp + 1},
    {PASS_REPORT, "ranger-watch1", STAGE_EARLY, "ccp", 1, failing_watch},
    {PASS_REPORT, "ranger-watch2", STAGE_EARLY, "fnsplit", 1, failing_excuse},
    {PASS_REPORT, "ranger-watch3", STAGE_INLINED, "ccp", 2, failing_watch},
    {PASS_REPORT, "ranger-diagnose", STAGE_INLINED, "mergephi", 2, survey_diagnose},
    {PASS_REPORT, "ranger-survey", STAGE_LATE, "sanopt", 1, survey_list},
    {PASS_CHECKS, "ranger-checks5", STAGE_FINAL, "optimized", 1, tune_addresses},
};

/* The function's entry in the report, if one is wanted.  If IS_CHARGED, this object's lifetime is
   added to the entry's time. */
class tally_entry
{
  public:
    tally_entry(compilation *unit, function *fun, bool is_charged)
    {
        if (!wants_report(*unit))
            return;
        tally = tally_for(unit, fun);
        start = is_charged ? clock() : NOT_CHARGED;
    }

    ~tally_entry()
    {
        if (start != NOT_CHARGED)
            tally->seconds += double(clock() - start) / CLOCKS_PER_SEC;
    }

    function_tally *tally = nullptr;

  private:
    static const clock_t NOT_CHARGED = -1;
    clock_t start = NOT_CHARGED;
};

class pass_ranger : public gimple_opt_pass
{
  public:
    pass_ranger(const pass_instance &instance, compilation *unit)
        : gimple_opt_pass(pass_data_for(GIMPLE_PASS, instance.name, OPTGROUP_OTHER), g),
          instance(instance), unit(unit)
    {
    }

    bool gate(function *) final
    {
        return !unit->is_disabled[instance.kind] && pass_kinds[instance.kind].is_wanted() &&
               (instance.kind == PASS_REPORT || !is_left_to_gcc());
    }

    unsigned execute(function *fun) final
    {
        if (flag_checking && instance.stage == STAGE_FINAL)
            verify_solved_calls();
        /* This cannot be in the gate: dump_enabled_p is set only once the pass runs. */
        if (instance.kind == PASS_REPORT && !wants_report(*unit))
            return 0;
        const timed_item timed(name);
        if (instance.kind == PASS_LOOPS && !prepare_loops(fun))
            return 0;
        if (instance.kind == PASS_VALUES && !prepare_values(fun))
            return 0;
        const tally_entry entry(unit, fun, instance.kind != PASS_REPORT);
        tally = entry.tally;
        const bool compares = unit->compares && instance.kind == PASS_RVRP;
        const unsigned todo = compares ? normalize_loops() : 0;
        if (instance.stage == STAGE_EARLY && instance.kind != PASS_REPORT)
            survey_conversions(fun);
        function_view view(fun, unit->engine.verify);
        view.follows_loop_passes = instance.stage >= STAGE_LATE;
        view.ir.has_early_tests =
            view.follows_loop_passes && (flag_unswitch_loops || flag_split_loops);
        view.ir.expects_overflow = flags_check_only_bounds();
        /* By the loop passes, GCC has inlined, and has followed values through memory. */
        view.ir.may_lose_tests =
            instance.kind == PASS_CHECKS && instance.stage < STAGE_BEFORE_LOOPS &&
            (view.ir.expects_overflow || (view.ir.survives_faults && !flag_wrapv) ||
             unit_converts_reals());
        /* Recursive functions get result ranges only after the early stage. */
        view.ir.keeps_tail_calls = (instance.kind == PASS_RVRP || instance.kind == PASS_THREAD) &&
                                   instance.stage != STAGE_EARLY;
        view.ir.source = &gimple_source;
        if (!compares)
            return run(view);
        const gcc_answers answers(view);
        return todo | run(view);
    }

  private:
    unsigned run(function_view &view) const
    {
        function_editor editor(view);
        const drawing picture(instance.kind == PASS_RVRP, &unit->graph);
        const pass_context context = {
            .unit = &unit->engine,
            .function = &view.ir,
            .editor = &gimple_editor,
            .stage = instance.stage,
            .has_rvrp = wants_vrp() && !unit->is_disabled[PASS_RVRP],
            .stands_in = stands_in(unit, instance.kind),
            .has_promises = has_promises(),
            .dump = dump_file,
            .details = dump_file && (dump_flags & TDF_DETAILS),
            .graph = picture.sheet(),
            .tally = tally,
            .host_range = view.answers ? gcc_answers::look_up : nullptr,
        };
        (instance.run ? instance.run : pass_kinds[instance.kind].run)(&context);
        unit->peak_memory = MAX(unit->peak_memory, ir_arena(&view.ir)->total);
        return editor.finish();
    }

    const pass_instance &instance;
    compilation *const unit;
    function_tally *tally = nullptr;
};

/* Finds the *REMAINING-th pass of that NAME, counting *REMAINING down at each one. */
opt_pass *find_pass(opt_pass *list, const char *name, unsigned *remaining)
{
    for (opt_pass *pass = list; pass; pass = pass->next) {
        if (pass->name && strcmp(pass->name, name) == 0 && --*remaining == 0)
            return pass;
        if (opt_pass *inner = find_pass(pass->sub, name, remaining))
            return inner;
    }
    return nullptr;
}

/* register_pass identifies an instance by this number, and not by its occurrence. */
int anchor_number(const opt_pass *pass, const char *name, unsigned occurrence)
{
    unsigned remaining = occurrence;
    for (opt_pass *list : {g->get_passes()->all_small_ipa_passes, g->get_passes()->all_passes})
        if (const opt_pass *anchor = find_pass(list, name, &remaining))
            return anchor->static_pass_number;
    fatal_error(UNKNOWN_LOCATION, "ranger: this compiler has no pass %qs for %qs to run before",
                name, pass->name);
}

} // namespace

const pass_kind pass_kinds[PASS_KIND_COUNT] = {
    {"rvrp", "tree-rvrp", wants_vrp, rvrp_run},
    {"checks", "tree-ranger-checks", wants_vrp, checks_run},
    {"loops", "tree-ranger-loops", wants_vrp, run_loops},
    {"values", "tree-ranger-values", wants_vrp, run_values},
    {"thread", "tree-ranger-thread", wants_threads, run_threader},
    {"walloca", "tree-ranger-walloca", nullptr, nullptr},
    {"wrestrict", "tree-ranger-wrestrict", nullptr, nullptr},
    {"sprintf", "tree-ranger-sprintf", nullptr, nullptr},
    {"bounds", "tree-ranger-bounds", nullptr, nullptr},
    {"report", "tree-ranger-report", [] { return true; }, nullptr},
};

bool edits_function(const compilation *unit)
{
    for (pass_kind_id kind : {PASS_RVRP, PASS_CHECKS, PASS_LOOPS, PASS_VALUES, PASS_THREAD})
        if (!unit->is_disabled[kind] && pass_kinds[kind].is_wanted())
            return true;
    return false;
}

void register_at(const char *plugin_name, opt_pass *pass, const char *anchor, int number,
                 pass_positioning_ops position)
{
    register_pass_info place = {pass, anchor, number, position};
    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &place);
}

void register_undumped(const char *plugin_name, opt_pass *pass, const char *anchor,
                       unsigned occurrence, pass_positioning_ops position)
{
    register_at(plugin_name, pass, anchor, anchor_number(pass, anchor, occurrence), position);
}

void register_before(const char *plugin_name, opt_pass *pass, pass_kind_id kind, const char *anchor,
                     unsigned occurrence)
{
    register_undumped(plugin_name, pass, anchor, occurrence, PASS_POS_INSERT_BEFORE);
    dump_file_info *dump = g->get_dumps()->get_dump_file_info(pass->static_pass_number);
    free(const_cast<char *>(dump->glob));
    dump->glob = xstrdup(pass_kinds[kind].dump_switch);
}

bool has_our_passes()
{
    unsigned occurrence = 1;
    return find_pass(g->get_passes()->all_small_ipa_passes, pass_instances[0].name, &occurrence);
}

void register_passes(const char *plugin_name, compilation *unit)
{
    register_callback(
        plugin_name, PLUGIN_ALL_IPA_PASSES_START, [](void *, void *) { survey_unit(); }, nullptr);
    for (const pass_instance &instance : pass_instances)
        register_before(plugin_name, new pass_ranger(instance, unit), instance.kind,
                        instance.anchor, instance.occurrence);
    register_locating(plugin_name);
    register_machine_report(plugin_name, unit);
    register_holding(plugin_name, unit);
    register_postconditions(plugin_name, unit);
    register_warnings(plugin_name, unit);
    register_stand_ins(plugin_name, unit);
    register_slots(plugin_name, unit);
    register_inlining(plugin_name, unit);
    register_remedies(plugin_name, unit);
}
