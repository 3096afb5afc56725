#include "plugin/arguments.h"

#include "context.h"
#include "opts.h"
#include "spellcheck.h"
#include "toplev.h"

const char argument_help[] =
    "Ranger's arguments, each written as -fplugin-arg-ranger-ARGUMENT:\n"
    "  help          list the arguments\n"
    "  disable=A,B   leave out the passes named: rvrp, checks, loops, values, thread, walloca, "
    "wrestrict, sprintf, bounds, report\n"
    "  builtin=keep  run beside GCC's own range passes instead of standing in for them\n"
    "  dump=SPEC     what -fdump-tree-SPEC means, as in dump=rvrp-details\n"
    "  verify        compile each claim into a run-time assertion instead of acting on it\n"
    "  compare       count where GCC's own Ranger knows more, the same, or less\n"
    "  explain=F:N   say what is known of the variables and checks on line N of the file F\n"
    "  graph=NAME    draw the ranges of the function NAME, and of no other\n"
    "  limit=N       stop after N edits, to bisect a miscompile\n"
    "  report[=FILE] say what was done and which checks are left; FILE gets JSON lines";

namespace
{

/* Reports that WORD is none of the CHOICES of some KIND. */
void report_unknown(const char *kind, const char *word, const auto_vec<const char *> &choices)
{
    if (const char *hint = find_closest_string(word, &choices))
        error("ranger: unknown %s %qs; did you mean %qs?", kind, word, hint);
    else
        error("ranger: unknown %s %qs; %<-fplugin-arg-ranger-help%> lists the choices", kind, word);
}

bool disable_pass_named(const char *name, compilation *unit)
{
    auto_vec<const char *> choices;
    for (unsigned i = 0; i < PASS_KIND_COUNT; i++) {
        if (strcmp(name, pass_kinds[i].name) == 0) {
            unit->is_disabled[i] = true;
            return true;
        }
        choices.safe_push(pass_kinds[i].name);
    }
    report_unknown("pass", name, choices);
    return false;
}

bool apply_disable(const char *list, compilation *unit)
{
    for (const char *rest = list;; rest++) {
        const size_t length = strcspn(rest, ",");
        char *name = xstrndup(rest, length);
        const bool is_known = disable_pass_named(name, unit);
        free(name);
        rest += length;
        if (!is_known || !*rest)
            return is_known;
    }
}

bool apply_builtin(const char *value, compilation *unit)
{
    unit->keeps_builtin = true;
    if (strcmp(value, "keep") == 0)
        return true;
    error("ranger: %<builtin%> cannot be %qs; write %<-fplugin-arg-ranger-builtin=keep%>", value);
    return false;
}

bool apply_dump(const char *spec, compilation *)
{
    char *option = concat("tree-", spec, nullptr);
    g->get_dumps()->dump_switch_p(option);
    free(option);
    return !seen_error();
}

bool apply_limit(const char *value, compilation *unit)
{
    char *end;
    errno = 0;
    unit->engine.edit_limit = strtoul(value, &end, 10);
    unit->engine.limited = true;
    if (ISDIGIT(*value) && !*end && errno == 0)
        return true;
    error("ranger: %<limit%> cannot be %qs; give a number of edits from 0 to %lu", value,
          ULONG_MAX);
    return false;
}

bool apply_explain(const char *value, compilation *unit)
{
    const char *colon = strrchr(value, ':');
    char *end = nullptr;
    const long line =
        colon && colon != value && ISDIGIT(colon[1]) ? strtol(colon + 1, &end, 10) : 0;
    if (line < 1 || line > INT_MAX || *end) {
        error("ranger: %<explain%> cannot be %qs; give a file and a line, as in %<x.c:12%>", value);
        return false;
    }
    unit->lines_to_explain.safe_push({xstrndup(value, colon - value), int(line), false});
    return true;
}

bool apply_graph(const char *name, compilation *unit)
{
    unit->graph.function = name;
    return apply_dump("rvrp-graph", unit);
}

bool apply_help(const char *, compilation *)
{
    /* Under LTO, standard output is read as a list of files. */
    fprintf(stderr, "%s\n", argument_help);
    return true;
}

bool apply_verify(const char *, compilation *unit)
{
    unit->engine.verify = true;
    return true;
}

bool apply_compare(const char *, compilation *unit)
{
    unit->compares = true;
    return true;
}

bool apply_report(const char *path, compilation *unit)
{
    unit->findings.is_wanted = true;
    if (!path || report_open(&unit->findings, path))
        return true;
    error("ranger: cannot append the report to %qs: %m", path);
    return false;
}

struct argument {
    const char *key;
    /* Null if it takes no value. */
    const char *example;
    bool (*apply)(const char *value, compilation *unit);
    bool may_lack_value = false;
};

const argument arguments[] = {
    {"help", nullptr, apply_help},        {"disable", "rvrp", apply_disable},
    {"builtin", "keep", apply_builtin},   {"dump", "rvrp-details", apply_dump},
    {"verify", nullptr, apply_verify},    {"compare", nullptr, apply_compare},
    {"limit", "100", apply_limit},        {"report", "report.jsonl", apply_report, true},
    {"explain", "x.c:12", apply_explain}, {"graph", "main", apply_graph},
};

bool apply_known(const argument &known, const char *value, compilation *unit)
{
    if (known.example && (value ? !*value : !known.may_lack_value))
        error("ranger: %qs needs a value, as in %<-fplugin-arg-ranger-%s=%s%>", known.key,
              known.key, known.example);
    else if (!known.example && value)
        error("ranger: %qs takes no value; write %<-fplugin-arg-ranger-%s%>", known.key, known.key);
    else
        return known.apply(value, unit);
    return false;
}

bool apply_argument(const char *key, const char *value, compilation *unit)
{
    auto_vec<const char *> choices;
    for (const argument &known : arguments) {
        if (strcmp(key, known.key) == 0)
            return apply_known(known, value, unit);
        choices.safe_push(known.key);
    }
    report_unknown("argument", key, choices);
    return false;
}

bool is_for_plugin(const cl_decoded_option &option, const char *name)
{
    const size_t length = strlen(name);
    return option.opt_index == OPT_fplugin_arg_ && strncmp(option.arg, name, length) == 0 &&
           option.arg[length] == '-';
}

} // namespace

bool apply_arguments(const plugin_name_args &given, compilation *unit)
{
    /* GCC cuts the end off a value that contains '=', so values come from the command line. */
    int next = 0;
    for (unsigned i = 0; i < save_decoded_options_count && next < given.argc; i++) {
        if (!is_for_plugin(save_decoded_options[i], given.base_name))
            continue;
        const char *equals = strchr(save_decoded_options[i].arg, '=');
        if (!apply_argument(given.argv[next++].key, equals ? equals + 1 : nullptr, unit))
            return false;
    }
    return true;
}
