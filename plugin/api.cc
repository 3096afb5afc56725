#include "api/ranger-api.h"

#include "plugin/api.h"
#include "plugin/read/operations.h"
#include "plugin/read/view.h"

#include "tree-into-ssa.h"

static_assert(int(RANGER_MAX_PARTS) == int(MAX_INTERVALS), "an answer holds any range");
static_assert(int(RANGER_MAX_PATH) == int(MAX_PATH_EDGES), "a path takes all the edges allowed");

namespace
{

compilation *shared;

bool can_be_viewed(function *fun)
{
    return shared && fun && fun->cfg && gimple_in_ssa_p(fun) &&
           !(fun->curr_properties & PROP_rtl) && !need_ssa_update_p(fun);
}

/* Counts that almost any change to the current function alters, to detect a stale handle. */
struct shape {
    int blocks = n_basic_blocks_for_fn(cfun), block_limit = last_basic_block_for_fn(cfun);
    int edges = n_edges_for_fn(cfun);
    unsigned names = num_ssa_names, spare_names = vec_safe_length(cfun->gimple_df->free_ssanames),
             released_names = vec_safe_length(cfun->gimple_df->free_ssanames_queue);

    bool operator==(const shape &other) const
    {
        return memcmp(this, &other, sizeof other) == 0;
    }
};

} // namespace

struct ranger_handle {
    ranger_handle() : view(cfun, shared->engine.verify), engine(ranger_new(&view.ir, EFFORT_FULL))
    {
        ranger_use_unit(engine, &shared->engine.facts);
    }

    /* A pass that has not computed dominators does not expect to have to keep them up to date. */
    ~ranger_handle()
    {
        if (!had_dominators && is_in_its_pass())
            free_dominance_info(CDI_DOMINATORS);
    }

    bool is_in_its_pass() const
    {
        return cfun == view.fun && current_pass == pass;
    }

    bool is_fresh()
    {
        is_stale = is_stale || !is_in_its_pass() || !can_be_viewed(cfun) || !(shape() == opened_on);
        /* Closing another handle may have freed the dominators. */
        if (!is_stale && dom_info_state(CDI_DOMINATORS) != DOM_OK)
            calculate_dominance_info(CDI_DOMINATORS);
        return !is_stale;
    }

    const bool had_dominators = dom_info_available_p(CDI_DOMINATORS);
    const opt_pass *const pass = current_pass;
    const shape opened_on;
    bool is_stale = false;
    function_view view;
    ranger *const engine;
    path *route = nullptr;
};

namespace
{

bool is_in_function(basic_block block)
{
    return block && block->index < last_basic_block_for_fn(cfun) &&
           BASIC_BLOCK_FOR_FN(cfun, block->index) == block;
}

/* One query's place and values, translated to the view.  STATUS keeps the first error. */
class question
{
  public:
    question(ranger_handle *given, const ranger_place &place)
        : own(!given && can_be_viewed(cfun) ? new ranger_handle : nullptr),
          handle(given ? given : own)
    {
        if (handle && !handle->is_fresh())
            status = RANGER_STALE;
        else if (!handle || !locate(place))
            status = RANGER_INVALID;
    }

    ~question()
    {
        while (is_on_path && path_length(handle->route))
            path_retract(handle->route);
        delete own;
    }

    question(const question &) = delete;

    /* Null after an error. */
    ir_node *operand(tree value);

    range values_of(ir_node *value) const
    {
        if (is_on_path)
            return path_range(handle->route, value);
        return point.block ? ranger_tightest(handle->engine, value, point)
                           : ranger_of(handle->engine, value);
    }

    truth holds(ir_node *a, relation asked, ir_node *b) const
    {
        return is_on_path ? path_holds(handle->route, a, asked, b)
                          : ranger_holds(handle->engine, a, asked, b, point);
    }

    ranger_status status = RANGER_OK;
    /* For a path, its first edge.  Without a block for ranger_anywhere. */
    ir_point point = {};

  private:
    bool locate(const ranger_place &place);
    bool locate_statement(gimple *statement);
    bool locate_path(edge const *edges, unsigned count);
    ir_edge *edge_for(edge way) const;
    bool is_defined(ir_node *value) const;

    ranger_handle *const own, *const handle;
    bool is_on_path = false;
};

ir_edge *question::edge_for(edge way) const
{
    if (!way || !is_in_function(way->dest) || way->dest->index == EXIT_BLOCK)
        return nullptr;
    return &ir_read(handle->view.block_for(way->dest))->preds[way->dest_idx];
}

bool question::locate_statement(gimple *statement)
{
    basic_block home = gimple_bb(statement);
    if (!is_in_function(home))
        return false;
    point = ir_end(ir_read(handle->view.block_for(home)));
    /* The view leaves out labels, debug statements and the like. */
    for (gimple_stmt_iterator at = is_a<gphi *>(statement) ? gsi_start_bb(home)
                                                           : gsi_for_stmt(statement);
         !gsi_end_p(at); gsi_next(&at)) {
        if (const ir_node *node = handle->view.node_of_statement(gsi_stmt(at))) {
            point = ir_before(node);
            break;
        }
    }
    return true;
}

bool question::locate_path(edge const *edges, unsigned count)
{
    if (!edges || !count || count > MAX_PATH_EDGES)
        return false;
    if (!handle->route)
        handle->route = path_new(handle->engine);
    is_on_path = true;
    for (unsigned i = 0; i < count; i++) {
        ir_edge *way = edge_for(edges[i]);
        if (!way || (i && edges[i]->src != edges[i - 1]->dest))
            return false;
        ir_read(way->from);
        path_extend(handle->route, way);
    }
    point = ir_along(path_edge(handle->route, 0));
    return true;
}

bool question::locate(const ranger_place &place)
{
    if (place.statement)
        return locate_statement(place.statement);
    if (place.path || place.path_length)
        return locate_path(place.path, place.path_length);
    if (!place.edge)
        return true;
    if (ir_edge *way = edge_for(place.edge))
        point = ir_along(way);
    else if (place.edge->dest == EXIT_BLOCK_PTR_FOR_FN(cfun))
        point = ir_end(ir_read(handle->view.block_for(place.edge->src)));
    return point.block;
}

bool question::is_defined(ir_node *value) const
{
    for (unsigned i = 0; is_on_path && i < path_length(handle->route); i++)
        if (path_edge(handle->route, i)->to == value->block)
            return true;
    return !value->id || !point.block || ir_has_run(ir_definition(value), point);
}

ir_node *question::operand(tree value)
{
    if (status != RANGER_OK)
        return nullptr;
    status = RANGER_INVALID;
    if (!value || (TREE_CODE(value) == SSA_NAME ? SSA_NAME_VERSION(value) >= num_ssa_names ||
                                                      ssa_name(SSA_NAME_VERSION(value)) != value ||
                                                      !(SSA_NAME_IS_DEFAULT_DEF(value) ||
                                                        gimple_bb(SSA_NAME_DEF_STMT(value)))
                                                : !is_gimple_min_invariant(value)))
        return nullptr;
    ir_node *node = handle->view.node_for(value);
    if (!node)
        status = RANGER_UNTRACKED;
    else if (is_defined(node))
        status = RANGER_OK;
    return status == RANGER_OK ? node : nullptr;
}

void export_range(range values, tree type, ranger_values *answer)
{
    answer->is_empty = range_is_empty(values);
    answer->is_varying = range_is_varying(values);
    if (values->type->kind == TYPE_FLOAT) {
        answer->least = values->count ? values->real.low : __builtin_inf();
        answer->most = values->count ? values->real.high : -__builtin_inf();
        answer->may_be_nan = values->maybe_nan;
    } else if (!answer->is_empty) {
        answer->part_count = values->count;
        for (unsigned i = 0; i < values->count; i++)
            answer->parts[i] = {num_to_tree(type, values->parts[i].low),
                                num_to_tree(type, values->parts[i].high)};
        const known_bits bits = irange_bits(values);
        answer->set_bits = num_to_tree(type, bits.ones);
        answer->unknown_bits = num_to_tree(type, bits.unknown);
    }
}

ranger_handle *open_handle()
{
    return can_be_viewed(cfun) ? new ranger_handle : nullptr;
}

void close_handle(ranger_handle *handle)
{
    delete handle;
}

ranger_status ask_range(ranger_handle *handle, tree value, ranger_place place,
                        ranger_values *answer)
{
    *answer = ranger_values();
    answer->is_varying = true;
    question asked(handle, place);
    if (ir_node *node = asked.operand(value))
        export_range(asked.values_of(node), TREE_TYPE(value), answer);
    return asked.status;
}

ranger_status ask_holds(ranger_handle *handle, tree a, int comparison, tree b, ranger_place place,
                        ranger_truth *answer)
{
    *answer = RANGER_UNDECIDED;
    question asked(handle, place);
    ir_node *left = asked.operand(a), *right = asked.operand(b);
    if (!left || !right)
        return asked.status;
    if (comparison < 0 || comparison >= MAX_TREE_CODES ||
        TREE_CODE_CLASS(comparison) != tcc_comparison || left->op.type != right->op.type ||
        !asked.point.block)
        return RANGER_INVALID;
    const truth found = asked.holds(left, op_relation(opcode_for(tree_code(comparison))), right);
    if (found != TRUTH_UNKNOWN)
        *answer = found == TRUTH_TRUE ? RANGER_ALWAYS : RANGER_NEVER;
    return RANGER_OK;
}

} // namespace

extern "C" EXPORTED const ranger_api ranger_api_1 = {open_handle, close_handle, ask_range,
                                                     ask_holds};

void offer_api(compilation *unit)
{
    shared = unit;
}
