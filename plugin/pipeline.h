/* Our passes, and where their instances run in GCC's pipeline. */
#ifndef RANGER_PIPELINE_H
#define RANGER_PIPELINE_H

#include "plugin/bridge.h"

enum pass_kind_id {
    PASS_RVRP,
    PASS_CHECKS,
    PASS_LOOPS,
    PASS_VALUES,
    PASS_THREAD,
    PASS_WALLOCA,
    PASS_WRESTRICT,
    PASS_SPRINTF,
    PASS_BOUNDS,
    PASS_REPORT,
    PASS_KIND_COUNT
};

struct pass_kind {
    /* As `disable` spells it. */
    const char *name;
    /* Selects the dumps of all instances, after -fdump-. */
    const char *dump_switch;
    /* Whether GCC's switches ask for the pass in the current function.  Null for the warnings,
       which plugin/warnings/ runs. */
    bool (*is_wanted)();
    /* Null for those too, and where each instance has its own. */
    void (*run)(const pass_context *pass);
};

extern const pass_kind pass_kinds[PASS_KIND_COUNT];

/* One `explain` argument. */
struct line_request {
    const char *file;
    int line;
    bool is_answered;
};

/* The `graph` argument. */
struct graph_request {
    /* Null if every function is to be drawn. */
    const char *function;
    bool is_answered;
};

/* What the passes share.  It starts out zeroed. */
struct compilation {
    session engine;
    bool compares;
    bool keeps_builtin;
    /* The most bytes that one pass has held for one function. */
    size_t peak_memory;
    report findings;
    vec<line_request> lines_to_explain;
    graph_request graph;
    bool is_disabled[PASS_KIND_COUNT];
};

/* A line of its own in -ftime-report. */
class timed_item
{
  public:
    explicit timed_item(const char *name)
    {
        if (g_timer)
            g_timer->push_client_item(name);
    }

    ~timed_item()
    {
        if (g_timer)
            g_timer->pop_client_item();
    }
};

/* A name that starts with `*` keeps a pass out of the dumps. */
inline pass_data pass_data_for(opt_pass_type type, const char *name,
                               optgroup_flags_t group = OPTGROUP_NONE)
{
    const unsigned required = type == GIMPLE_PASS ? PROP_cfg | PROP_ssa : 0;
    return {type, name, group, TV_NONE, required, 0, 0, 0, 0};
}

/* Whether a pass of ours may change the current function. */
bool edits_function(const compilation *unit);

void register_at(const char *plugin_name, opt_pass *pass, const char *anchor, int number,
                 pass_positioning_ops position);
/* Puts PASS directly before a pass of GCC's.  OCCURRENCE counts from 1. */
void register_before(const char *plugin_name, opt_pass *pass, pass_kind_id kind, const char *anchor,
                     unsigned occurrence);
/* The same, before or after, for a pass that has no dump. */
void register_undumped(const char *plugin_name, opt_pass *pass, const char *anchor,
                       unsigned occurrence, pass_positioning_ops position);
/* Whether a copy of the plugin has registered its passes. */
bool has_our_passes();
/* UNIT outlives the passes, which read it only when they run. */
void register_passes(const char *plugin_name, compilation *unit);

#endif
