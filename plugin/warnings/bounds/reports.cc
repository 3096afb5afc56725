#include "plugin/warnings/bounds/reports.h"

#include "plugin/compat/diagnostics.h"
#include "plugin/warnings/bounds/library.h"
#include "plugin/warnings/diagnostics.h"
#include "plugin/warnings/walks.h"

#include "opts.h"

namespace
{

/* What has happened on one line of the user's source. */
struct line_record {
    /* Its MESSAGE is null if the pass has found nothing. */
    bounds_finding finding;
    location_t place, call_place;
    tree function;
    /* Bits by bounds_option: the warnings that GCC has given, and those that ours replaces. */
    unsigned given, replaced;
    bool replaces_loop_warning;
    /* Of the last warning that was withdrawn. */
    location_t withdrawn_at;
};

struct reports {
    statement_history *history;
    int dump_number;
    arena memory;
    map lines;
    vec<line_record *> findings;
    /* The last warning that was let through may yet have been switched off. */
    line_record *pending;
    unsigned pending_option;
    int count_before;
    bool is_reporting;
} state;

/* The functions of the findings, which must outlive their bodies. */
tree kept_functions;

/* Accesses and arithmetic have separate records. */
line_record *record_at(location_t place, unsigned option)
{
    const expanded_location where = expand_location(
        linemap_resolve_location(line_table, place, LRK_MACRO_EXPANSION_POINT, nullptr));
    const unsigned kind = option > BOUNDS_ALLOCATION;
    const uint64_t key =
        map_pair(htab_hash_string(where.file ? where.file : ""), 2 * where.line + kind);
    line_record *record = static_cast<line_record *>(map_get(&state.lines, key));
    if (!record) {
        record = ARENA_NEW(&state.memory, line_record, 1);
        map_add(&state.lines, &state.memory, key, record);
    }
    return record;
}

/* PLACE, or if that is in a system header, the innermost inlined call that is not. */
location_t users_place(location_t place, tree scope)
{
    place = expansion_point_location_if_in_system_header(place);
    for (tree call = inlined_call_around(scope); call && in_system_header_at(place);
         call = inlined_call_around(BLOCK_SUPERCONTEXT(call)))
        place = expansion_point_location_if_in_system_header(BLOCK_SOURCE_LOCATION(call));
    return place;
}

void settle_pending(bool is_in_filter)
{
    if (state.pending && warnings_given(is_in_filter) > state.count_before)
        state.pending->given |= 1U << state.pending_option;
    state.pending = nullptr;
}

void note_in_dump(int option, location_t place, const char *reason)
{
    FILE *dump = dump_begin(state.dump_number, nullptr);
    if (!dump)
        return;
    fprintf(dump, "Line %d: %s is withdrawn, as %s\n", LOCATION_LINE(place),
            cl_options[option].opt_text, reason);
    dump_end(state.dump_number, dump);
}

/* The record of the line with a finding, if the warning's own line is not that of its statement. */
line_record *record_for(location_t place, const gimple *statement, unsigned option)
{
    line_record *record = record_at(place, option);
    if (record->finding.message || !statement)
        return record;
    line_record *other = record_at(
        users_place(location_of(const_cast<gimple *>(statement)), gimple_block(statement)), option);
    return other->finding.message ? other : record;
}

/* GCC's warning that an iteration is undefined only ever gives way to ours. */
bool withdraws_loop_warning(location_t place)
{
    for (unsigned option : {BOUNDS_ARRAY, BOUNDS_ARITHMETIC}) {
        line_record *record = record_at(place, option);
        if (record->finding.message) {
            record->replaces_loop_warning = true;
            return true;
        }
    }
    return false;
}

bool withdraws(int option, location_t own_place, tree scope)
{
    if (state.is_reporting)
        return false;
    settle_pending(true);
    /* GCC gives one warning for a call, so a withdrawal must not uncover the next. */
    if (option == OPT_Wstringop_truncation)
        return own_place != UNKNOWN_LOCATION &&
               record_at(users_place(own_place, scope), BOUNDS_ARRAY)->withdrawn_at == own_place;
    unsigned which = 0;
    while (which < BOUNDS_OPTION_COUNT && gcc_option_for(which) != option)
        which++;
    if (which == BOUNDS_OPTION_COUNT && option != OPT_Waggressive_loop_optimizations)
        return false;
    if (!may_warn_at(own_place, opt_code(option)) && !in_system_header_at(own_place))
        return false;
    const location_t place = users_place(own_place, scope);
    const bool is_about_loop = which == BOUNDS_OPTION_COUNT;
    gcc_warning warning = {};
    const gimple *statement = which <= BOUNDS_ALLOCATION || (is_about_loop && in_lto_p)
                                  ? state.history->describe(option, own_place, scope, &warning)
                                  : nullptr;
    /* Some of GCC's passes overlook the mark that hold_finding has left for them. */
    if (in_lto_p && statement && warning_suppressed_p(statement, array_bounds_option))
        return true;
    if (is_about_loop)
        return withdraws_loop_warning(place);
    if (!statement) {
        warning = {};
        warning.grade = GRADE_SUSPECT;
    }
    line_record *record = record_for(place, statement, which);
    warning.is_confirmed = record->finding.message;
    warning.is_replaced = warning.is_confirmed && record->finding.needs_iteration && !record->given;
    const char *reason = bounds_withdraws(&warning);
    if (reason) {
        record_at(place, BOUNDS_ARRAY)->withdrawn_at = own_place;
        record->replaced |= unsigned(warning.is_replaced) << which;
        if (statement && !warning.was_withdrawn && !warning.is_repeated)
            state.history->note_withdrawal(statement);
        note_in_dump(option, place, reason);
        return true;
    }
    if (statement)
        state.history->note_given(option, own_place, scope);
    state.pending = record;
    state.pending_option = which;
    state.count_before = warnings_given(true);
    return false;
}

/* The messages are made by the pass, and take no arguments. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-security"

bool warn(const line_record &record, opt_code option)
{
    const bounds_finding &finding = record.finding;
    const auto_diagnostic_group warning_and_note;
    if (!warning_at(record.place, option, finding.message))
        return false;
    if (finding.note)
        inform(finding.call ? record.call_place : record.place, finding.note);
    return true;
}

#pragma GCC diagnostic pop

void give_warning(const line_record &record)
{
    for (unsigned option = 0; option < BOUNDS_OPTION_COUNT; option++)
        if (record.replaced >> option & 1 && warn(record, gcc_option_for(option)))
            return;
    if (!warn(record, gcc_option_for(record.finding.option)) && record.replaces_loop_warning)
        warn(record, OPT_Waggressive_loop_optimizations);
}

int compare_places(const void *a, const void *b)
{
    return linemap_compare_locations(line_table, (*static_cast<line_record *const *>(b))->place,
                                     (*static_cast<line_record *const *>(a))->place);
}

} // namespace

const ggc_root_tab finding_roots[] = {
    {&kept_functions, 1, sizeof kept_functions, &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node},
    LAST_GGC_ROOT_TAB};

void watch_warnings(statement_history *history, int dump_number)
{
    state.history = history;
    state.dump_number = dump_number;
    filter_warnings(withdraws);
}

void hold_finding(const bounds_finding &finding)
{
    gimple *statement = static_cast<gimple *>(finding.statement);
    gimple *call = static_cast<gimple *>(finding.call);
    /* A function of a system header is at fault only through its caller. */
    const bool is_at_call = call && in_system_header_at(location_of(statement));
    /* The scope is left out, as GCC may free it. */
    const auto place_of = [](gimple *at) { return set_block(location_of(at), NULL_TREE); };
    const location_t place = place_of(is_at_call ? call : statement);
    line_record *record = record_at(place, finding.option);
    if (record->finding.message || get_pure_location(place) == UNKNOWN_LOCATION)
        return;
    /* GCC gives its own warnings at link time, where this record is gone. */
    if (flag_generate_lto)
        suppress_warning(statement, array_bounds_option);
    tree function = current_function_decl;
    for (tree scope = gimple_block(statement); scope && !is_at_call;
         scope = TREE_CODE(scope) == BLOCK ? BLOCK_SUPERCONTEXT(scope) : NULL_TREE)
        function = TREE_CODE(scope) == FUNCTION_DECL ? scope : function;
    kept_functions = tree_cons(NULL_TREE, function, kept_functions);
    record->finding = finding;
    record->place = place;
    record->call_place = call ? place_of(call) : UNKNOWN_LOCATION;
    record->function = function;
    state.findings.safe_push(record);
}

void report_findings()
{
    settle_pending(false);
    state.is_reporting = true;
    state.findings.qsort(compare_places);
    tree outer = current_function_decl;
    for (const line_record *record : state.findings) {
        current_function_decl = record->function;
        if (!record->given)
            give_warning(*record);
    }
    current_function_decl = outer;
    state.findings.release();
}
