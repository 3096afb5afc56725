#include "plugin/report/output.h"

#include "plugin/read/chains.h"
#include "plugin/read/failures.h"

#include "context.h"
#include "opts.h"
#include "toplev.h"

namespace
{

const vec<line_request> *lines_to_explain;

const line_sink gcc_notes = {[](const line_sink *, source_place place, const char *text) {
                                 inform(location_t(place.handle), "ranger: %s", text);
                             },
                             nullptr};

/* Plain lines on standard error would corrupt JSON or SARIF there. */
bool diagnostics_are_text()
{
    bool is_text = true;
    for (unsigned i = 0; i < save_decoded_options_count; i++) {
        const char *option = save_decoded_options[i].orig_option_with_args_text;
        if (option && (startswith(option, "-fdiagnostics-format=") ||
                       startswith(option, "-fdiagnostics-set-output=")))
            is_text = startswith(strchr(option, '=') + 1, "text");
    }
    return is_text;
}

bool is_asked_for(const finding &found)
{
    for (const line_request &request : *lines_to_explain)
        for (unsigned i = 0; i < found.chain.count; i++) {
            const source_place &place = found.chain.items[i].place;
            if (place.line == unsigned(request.line) && names_file(request.file, place.file))
                return true;
        }
    return false;
}

void explain_checks(const function_tally *tally)
{
    for (unsigned i = 0; i < tally->left.count; i++)
        if (is_asked_for(*tally->left.items[i].finding))
            tally_say_check(&gcc_notes, tally, &tally->left.items[i]);
}

/* GCC settles the names of its outputs only after it has loaded its plugins. */
void prepare(compilation *unit)
{
    report &findings = unit->findings;
    if (findings.origin.run)
        return;
    timeval now = {};
    gettimeofday(&now, nullptr);
    findings.origin = {
        getpwd(), aux_base_name ? aux_base_name : dump_base_name,
        xasprintf("%lld.%06ld-%ld", (long long)now.tv_sec, long(now.tv_usec), long(getpid()))};
    findings.notes = diagnostics_are_text() ? nullptr : &gcc_notes;
    lines_to_explain = &unit->lines_to_explain;
    findings.explain = explain_checks;
}

/* The link step of LTO compiles functions of many sources. */
const char *unit_of(tree function)
{
    const_tree source = in_lto_p ? get_ultimate_context(function) : NULL_TREE;
    return source && DECL_NAME(source) ? IDENTIFIER_POINTER(DECL_NAME(source))
                                       : main_input_filename;
}

class pass_locate : public gimple_opt_pass
{
  public:
    pass_locate(const char *name, void (*locate)(function *))
        : gimple_opt_pass(pass_data_for(GIMPLE_PASS, name), g), locate(locate)
    {
    }

    unsigned execute(function *fun) final
    {
        locate(fun);
        return 0;
    }

  private:
    void (*const locate)(function *);
};

} // namespace

bool wants_report(const compilation &unit)
{
    return unit.findings.is_wanted || !unit.lines_to_explain.is_empty() || dump_enabled_p();
}

function_tally *tally_for(compilation *unit, function *fun)
{
    prepare(unit);
    report *findings = &unit->findings;
    function_tally *tally =
        report_tally(findings, function_id(DECL_ORIGIN(fun->decl)), function_name(fun),
                     place_at(DECL_SOURCE_LOCATION(fun->decl)));
    if (!tally->unit)
        tally->unit = text_copy(&findings->memory, unit_of(DECL_ORIGIN(fun->decl)));
    const bool is_shared = DECL_COMDAT(fun->decl) && DECL_ASSEMBLER_NAME_SET_P(fun->decl);
    if (!is_shared || !tally->shared_symbol)
        tally->shared_symbol =
            is_shared
                ? text_copy(&findings->memory, IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(fun->decl)))
                : nullptr;
    return tally;
}

void finish_report(compilation *unit)
{
    /* Such a run leaves the last build's object, and so its records, in force. */
    if (flag_syntax_only || flag_preprocess_only || flag_wpa || seen_error())
        return;
    prepare(unit);
    function_tally blank = {};
    blank.name = "";
    blank.unit = blank.place.file = main_input_filename;
    report_finish(&unit->findings, &blank);
    if (unit->findings.failure)
        error("ranger: cannot write the report: %s", xstrerror(unit->findings.failure));
}

void register_locating(const char *plugin_name)
{
    register_at(plugin_name, new pass_locate("*ranger-locate-checks", locate_checks), "einline", 1,
                PASS_POS_INSERT_BEFORE);
    register_undumped(plugin_name, new pass_locate("*ranger-locate-guards", locate_guards),
                      "sanopt", 1, PASS_POS_INSERT_BEFORE);
}
