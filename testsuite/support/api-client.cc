/* Asks the API about ranger.dg/api/inputs/questions.c, and prints one answer a line. */
#include "api/ranger-api.h"

#include "gcc-plugin.h"

#include "backend.h"
#include "tree.h"

#include "gimple.h"
#include "ssa.h"
#include "tree-pass.h"

#include "context.h"
#include "gimple-iterator.h"
#include "tree-pretty-print.h"

__attribute__((visibility("default"))) int plugin_is_GPL_compatible;

namespace
{

const ranger_api *api;
/* Left open by the function before. */
ranger_handle *old_handle;

const char *const statuses[] = {"ok", "untracked", "stale", "invalid"};

void show_range(const char *what, ranger_handle *handle, tree value, ranger_place place)
{
    ranger_values values;
    fprintf(stderr, "%s %s: %s", function_name(cfun), what,
            statuses[api->range(handle, value, place, &values)]);
    fputs(values.is_empty ? " empty" : values.is_varying ? " varying" : "", stderr);
    for (unsigned i = 0; !values.is_varying && i < values.part_count; i++) {
        for (tree bound : {values.parts[i].low, values.parts[i].high}) {
            fputc(' ', stderr);
            print_generic_expr(stderr, bound);
        }
    }
    if (!values.is_varying && value && SCALAR_FLOAT_TYPE_P(TREE_TYPE(value)))
        fprintf(stderr, " %g %g%s", values.least, values.most, values.may_be_nan ? " nan" : "");
    fputc('\n', stderr);
}

void show_truth(const char *what, ranger_handle *handle, const gimple *call, int code,
                ranger_place place)
{
    static const char *const truths[] = {"never", "always", "undecided"};
    ranger_truth truth = RANGER_NEVER;
    const ranger_status status =
        api->holds(handle, gimple_call_arg(call, 0), code, gimple_call_arg(call, 1), place, &truth);
    fprintf(stderr, "%s %s: %s %s\n", function_name(cfun), what, statuses[status], truths[truth]);
}

void ask_about_ways(ranger_handle *handle, gimple *call)
{
    tree value = gimple_call_arg(call, 0);
    for (edge way : gimple_bb(call)->preds) {
        const edge path[] = {EDGE_PRED(way->src, 0), way}, broken[] = {way, way};
        show_range("edge", handle, gimple_call_arg(call, 1), ranger_on_edge(path[0]));
        show_range("path", handle, value, ranger_after_path(path, 2));
        show_truth("path <", handle, call, LT_EXPR, ranger_after_path(path, 2));
        show_range("too early", handle, value, ranger_on_edge(way));
        show_range("broken path", handle, value, ranger_after_path(broken, 2));
    }
}

void ask(ranger_handle *handle, gimple *call)
{
    tree marker = DECL_NAME(gimple_call_fndecl(call)), value = gimple_call_arg(call, 0);
    if (id_equal(marker, "range")) {
        show_range("before", handle, value, ranger_before(call));
        show_range("once", nullptr, value, ranger_before(call));
        show_range("anywhere", handle, value, ranger_anywhere());
    } else if (id_equal(marker, "order")) {
        show_truth("<", handle, call, LT_EXPR, ranger_before(call));
        show_truth("== once", nullptr, call, EQ_EXPR, ranger_before(call));
        show_truth("+", handle, call, PLUS_EXPR, ranger_before(call));
    } else if (id_equal(marker, "ways")) {
        ask_about_ways(handle, call);
    } else if (id_equal(marker, "change")) {
        show_range("no value", handle, NULL_TREE, ranger_before(call));
        show_range("old handle", old_handle, value, ranger_before(call));
        release_ssa_name(make_ssa_name(integer_type_node));
        show_range("changed", handle, value, ranger_before(call));
    }
}

class pass_client : public gimple_opt_pass
{
  public:
    pass_client()
        : gimple_opt_pass({GIMPLE_PASS, "client", OPTGROUP_NONE, TV_NONE, PROP_ssa, 0, 0, 0, 0}, g)
    {
    }

    unsigned execute(function *fun) final
    {
        ranger_handle *handle = api->open();
        basic_block block = nullptr;
        FOR_EACH_BB_FN (block, fun) {
            for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
                if (is_gimple_call(gsi_stmt(at)) && gimple_call_fndecl(gsi_stmt(at)))
                    ask(handle, gsi_stmt(at));
        }
        api->close(old_handle);
        old_handle = handle;
        return 0;
    }
};

void start(void *, void *)
{
    api = ranger_api_find();
    fprintf(stderr, "outside a function: %s\n", api->open() ? "a handle" : "no handle");
}

} // namespace

__attribute__((visibility("default"))) int plugin_init(plugin_name_args *plugin_info,
                                                       plugin_gcc_version *)
{
    register_pass_info place = {new pass_client, "ssa", 1, PASS_POS_INSERT_AFTER};
    register_callback(plugin_info->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &place);
    register_callback(plugin_info->base_name, PLUGIN_START_UNIT, start, nullptr);
    return 0;
}
