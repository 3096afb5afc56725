/* Registers the warning passes, and takes their options over from GCC.

   GCC's passes do much besides these warnings, so they keep running.  But from the end of lowering
   on, the options read as switched off, except while one of our passes runs.  The one exception is
   in override_gate.  The link step of LTO gives the options back for a function that the compile
   step has not examined under them. */
#include "plugin/warnings/warnings.h"

#include "plugin/program/notes.h"
#include "plugin/warnings/bounds/passes.h"
#include "plugin/warnings/diagnostics.h"
#include "plugin/warnings/explain.h"
#include "plugin/warnings/text.h"
#include "plugin/warnings/unset.h"
#include "plugin/warnings/walks.h"

#include "calls.h"
#include "cgraph.h"
#include "context.h"

namespace
{

struct takeover {
    const compilation *unit;
    warning_state state;
    bool has_begun;
    /* GCC folds the call in a _FORTIFY_SOURCE wrapper as it inlines it, before we can suppress a
       second warning there. */
    bool has_warned_of_wrapper;
    /* Of the current function, in the link step of LTO. */
    bool is_given_back;
};

bool is_ours(const takeover &self, pass_kind_id kind)
{
    return !self.unit->is_disabled[kind] && !self.is_given_back;
}

void set_options(const takeover &self, const warning_settings &settings)
{
    if (is_ours(self, PASS_WRESTRICT))
        warn_restrict = settings.overlaps;
    if (is_ours(self, PASS_SPRINTF)) {
        warn_format_overflow = settings.overflow_level;
        warn_format_trunc = settings.truncation_level;
    }
}

void begin(takeover &self)
{
    if (self.has_begun)
        return;
    self.has_begun = true;
    self.state.settings = {
        .overflow_level = warn_format_overflow,
        .truncation_level = warn_format_trunc,
        .any_alloca = warn_alloca != 0,
        .overlaps = warn_restrict != 0,
        .host_checks_bounds = warn_stringop_overflow != 0,
        .alloca_limit = limit_from(warn_alloca_limit),
        .vla_limit = limit_from(warn_vla_limit),
    };
    set_options(self, warning_settings());
}

enum { STRICTNESS_COUNT = 6 };

/* Each number grows with the warnings that one of our passes gives. */
void list_strictness(const takeover &self, int64_t (&levels)[STRICTNESS_COUNT])
{
    const warning_settings &settings = self.state.settings;
    const auto level = [&](pass_kind_id kind, num given) {
        return is_ours(self, kind) ? int64_t(given) : INT64_MIN;
    };
    levels[0] = level(PASS_SPRINTF, settings.overflow_level);
    levels[1] = level(PASS_SPRINTF, settings.truncation_level);
    levels[2] = level(PASS_WRESTRICT, settings.overlaps);
    levels[3] = level(PASS_WALLOCA, settings.any_alloca);
    levels[4] = level(PASS_WALLOCA, -MIN(settings.alloca_limit, num(INT64_MAX)));
    levels[5] = level(PASS_WALLOCA, -MIN(settings.vla_limit, num(INT64_MAX)));
}

void note_strictness(const takeover &self)
{
    int64_t levels[STRICTNESS_COUNT];
    list_strictness(self, levels);
    note examined;
    for (int64_t level : levels)
        words_add(&examined.list, level);
    examined.attach_to_all_functions(NOTE_WARNINGS);
}

bool was_examined(const takeover &self, tree function)
{
    int64_t levels[STRICTNESS_COUNT];
    list_strictness(self, levels);
    note examined(function, NOTE_WARNINGS);
    for (int64_t level : levels)
        if (!examined.exists() || words_take(&examined.list) < level)
            return false;
    return true;
}

void begin_unit(void *, void *data)
{
    takeover &self = *static_cast<takeover *>(data);
    begin(self);
    if (flag_generate_lto && !in_lto_p)
        note_strictness(self);
}

/* At the link, the passes look only at inlined calls, and rely on the compile step for the rest. So
   GCC gets its options back for a function that was compiled with weaker ones. */
void begin_function(void *, void *data)
{
    takeover &self = *static_cast<takeover *>(data);
    begin(self);
    if (!in_lto_p)
        return;
    self.is_given_back = false;
    const bool is_examined = was_examined(self, cfun->decl);
    set_options(self, is_examined ? warning_settings() : self.state.settings);
    self.is_given_back = !is_examined;
}

bool is_early_folder(const char *pass)
{
    return startswith(pass, "einline") || startswith(pass, "ccp") || startswith(pass, "forwprop");
}

void override_gate(void *gate, void *data)
{
    const takeover &self = *static_cast<takeover *>(data);
    bool &is_open = *static_cast<bool *>(gate);
    const char *name = current_pass->name;
    if (!name)
        return;
    /* GCC's folder replaces small copies by loads and stores, so only it sees those that inlining
       makes overlap.  It keeps -Wrestrict. */
    if (self.state.settings.overlaps && is_ours(self, PASS_WRESTRICT))
        warn_restrict = !self.has_warned_of_wrapper && is_early_folder(name);
    if (name[0] != 'w')
        return;
    if (startswith(name, "walloca") && is_ours(self, PASS_WALLOCA))
        is_open = false;
    /* At -O0 GCC runs this pass only for the format warnings, but it gives others too. */
    if (startswith(name, "warn-printf") && !optimize &&
        warning_is_wanted(&sprintf_pass, &self.state.settings))
        is_open = true;
    /* The pass may run before SSA form, and so before the options have been taken over. */
    if (startswith(name, "warn-printf") && !self.has_begun && is_ours(self, PASS_SPRINTF))
        is_open = false;
}

/* Before any optimisation, tests still have the form in which the programmer matched them.  Just
   before GCC's own pass, the variables that inlining has brought together are there too. */
void before_pass(void *pass, void *unit)
{
    const char *name = static_cast<opt_pass *>(pass)->name;
    if (name && (!strcmp(name, "uninit") || !strcmp(name, "einline")))
        excuse_set_variables(cfun, static_cast<compilation *>(unit));
}

bool is_printf(const gcall *call)
{
    return printf_attribute(gimple_call_fntype(call));
}

bool is_copy(const gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL))
        return false;
    switch (DECL_FUNCTION_CODE(callee)) {
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMCPY_CHK:
    case BUILT_IN_MEMPCPY:
    case BUILT_IN_MEMPCPY_CHK:
    case BUILT_IN_STRCPY:
    case BUILT_IN_STRCPY_CHK:
    case BUILT_IN_STPCPY:
    case BUILT_IN_STPCPY_CHK:
    case BUILT_IN_STRNCPY:
    case BUILT_IN_STRNCPY_CHK:
    case BUILT_IN_STPNCPY:
    case BUILT_IN_STPNCPY_CHK:
    case BUILT_IN_STRCAT:
    case BUILT_IN_STRCAT_CHK:
    case BUILT_IN_STRNCAT:
    case BUILT_IN_STRNCAT_CHK:
    case BUILT_IN_SPRINTF:
    case BUILT_IN_SPRINTF_CHK:
    case BUILT_IN_SNPRINTF:
    case BUILT_IN_SNPRINTF_CHK:
        return true;
    default:
        return false;
    }
}

bool is_alloca(const gcall *call)
{
    return gimple_alloca_call_p(call);
}

struct warning_kind {
    pass_kind_id id;
    const char *name;
    const warning_pass *pass;
    bool (*is_of_interest)(const gcall *call);
};

const warning_kind warning_kinds[] = {
    {PASS_WALLOCA, "ranger-walloca", &walloca_pass, is_alloca},
    {PASS_SPRINTF, "ranger-sprintf", &sprintf_pass, is_printf},
    {PASS_WRESTRICT, "ranger-wrestrict", &wrestrict_pass, is_copy},
};

class pass_warning : public gimple_opt_pass
{
  public:
    pass_warning(const warning_kind &kind, const char *suffix, bool is_late, takeover *shared)
        : gimple_opt_pass(pass_data_for(GIMPLE_PASS, concat(kind.name, suffix, nullptr)), g),
          kind(kind), is_late(is_late), shared(shared)
    {
    }

    bool gate(function *fun) final
    {
        const warning_state &state = shared->state;
        if (!is_ours(*shared, kind.id) || (is_late && !state.has_unfinished_sites && !in_lto_p))
            return false;
        return warning_is_wanted(kind.pass, &state.settings) &&
               (kind.id != PASS_WALLOCA || fun->calls_alloca);
    }

    unsigned execute(function *fun) final
    {
        auto_vec<gcall *, 16> calls;
        if (is_late)
            find_inlined_calls(fun, &calls);
        else
            find_written_calls(fun, &calls);
        if (!calls.is_empty())
            judge(fun, calls);
        return 0;
    }

  private:
    /* The call graph lists a function's calls last first. */
    void find_written_calls(function *fun, vec<gcall *> *calls) const
    {
        const cgraph_node *node = cgraph_node::get(fun->decl);
        for (const cgraph_edge *list : {node->indirect_calls, node->callees})
            for (const cgraph_edge *call = list; call; call = call->next_callee)
                if (call->call_stmt && kind.is_of_interest(call->call_stmt))
                    calls->safe_push(call->call_stmt);
        calls->reverse();
    }

    bool is_due(gcall *call) const
    {
        /* Folding may have turned a sprintf that has had its warning into a strcpy. */
        if (!kind.is_of_interest(call) && !(kind.id == PASS_SPRINTF && is_copy(call)))
            return false;
        return in_lto_p ? inlined_call_around(gimple_block(call)) != NULL_TREE
                        : warning_revisits(&shared->state, kind.pass, site_of_statement(call));
    }

    void find_inlined_calls(function *fun, vec<gcall *> *calls) const
    {
        for_each_statement(fun, [&](gimple *statement) {
            gcall *call = dyn_cast<gcall *>(statement);
            if (call && is_due(call))
                calls->safe_push(call);
        });
    }

    void judge(function *fun, const vec<gcall *> &calls) const
    {
        const timed_item timed(kind.name);
        const bool had_dominators = dom_info_available_p(fun, CDI_DOMINATORS);
        set_options(*shared, shared->state.settings);
        {
            warning_view view(fun);
            warning_job job = {kind.pass, &shared->state, &view.ir,  &gimple_reporter,
                               is_late,   in_lto_p,       dump_file, nullptr};
            for (gcall *call : calls) {
                const auto_diagnostic_group warning_and_notes;
                ir_node *node = view.node_of_statement(call);
                if (node && node->kind == IR_CALL)
                    warning_judge(&job, node);
                tree callee = gimple_call_fndecl(call);
                if (callee && DECL_INITIAL(callee) && warning_suppressed_p(call, OPT_Wrestrict))
                    shared->has_warned_of_wrapper = true;
            }
        }
        set_options(*shared, warning_settings());
        /* The next pass must find things as it would without the warnings. */
        if (is_late && !had_dominators)
            free_dominance_info(fun, CDI_DOMINATORS);
    }

    const warning_kind &kind;
    const bool is_late;
    takeover *const shared;
};

/* The value of -fchecking, while it is switched off for the first instances. */
int suspended_checking;

/* Runs the first instances when every function is in SSA form and none has been optimised. */
class pass_as_written : public simple_ipa_opt_pass
{
  public:
    pass_as_written() : simple_ipa_opt_pass(pass_data_for(SIMPLE_IPA_PASS, "*ranger-as-written"), g)
    {
    }

    bool gate(function *) final
    {
        return !seen_error() && !in_lto_p;
    }

    /* GCC would verify each function after each instance, but has yet to update the calls to those
       that it has just found not to throw. */
    unsigned execute(function *) final
    {
        std::swap(suspended_checking, flag_checking);
        return 0;
    }
};

/* Looking into a function leaves it with dominators, which the next passes do not expect. */
class pass_tidy : public simple_ipa_opt_pass
{
  public:
    pass_tidy() : simple_ipa_opt_pass(pass_data_for(SIMPLE_IPA_PASS, "*ranger-tidy"), g)
    {
    }

    unsigned execute(function *) final
    {
        cgraph_node *node = nullptr;
        FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
            function *fun = DECL_STRUCT_FUNCTION(node->decl);
            if (fun && fun->cfg)
                free_dominance_info(fun, CDI_DOMINATORS);
        }
        flag_checking |= suspended_checking;
        suspended_checking = 0;
        return 0;
    }
};

/* A placeholder to register passes before, as GCC can insert a pass only next to another one. */
class pass_list_end : public gimple_opt_pass
{
  public:
    pass_list_end() : gimple_opt_pass(pass_data_for(GIMPLE_PASS, "*ranger-list-end"), g)
    {
        /* As for GCC's own passes without a dump.  An anchor numbered 0 means every instance. */
        static_pass_number = -1;
    }

    bool gate(function *) final
    {
        return false;
    }
};

} // namespace

void register_warnings(const char *plugin_name, compilation *unit)
{
    static takeover shared;
    shared.unit = unit;
    opt_pass *as_written = new pass_as_written;
    for (opt_pass *pass : {as_written, static_cast<opt_pass *>(new pass_tidy)})
        register_at(plugin_name, pass, "opt_local_passes", 1, PASS_POS_INSERT_BEFORE);
    as_written->sub = new pass_list_end;
    for (const warning_kind &kind : warning_kinds) {
        register_before(plugin_name, new pass_warning(kind, "1", false, &shared), kind.id,
                        as_written->sub->name, 1);
        /* The second anchor is in the pipeline of -Og. */
        register_before(plugin_name, new pass_warning(kind, "2", true, &shared), kind.id,
                        "post_ipa_warn", 1);
        register_before(plugin_name, new pass_warning(kind, "3", true, &shared), kind.id,
                        "post_ipa_warn", 2);
    }
    register_bounds(plugin_name, unit, "*ranger-list-end");
    register_at(plugin_name, make_pass_explain(unit), "*ranger-list-end", -1,
                PASS_POS_INSERT_BEFORE);
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, begin_unit, &shared);
    register_callback(plugin_name, PLUGIN_ALL_PASSES_START, begin_function, &shared);
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, before_pass, unit);
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, override_gate, &shared);
}
