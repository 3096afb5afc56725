#include "plugin/edit/copier.h"

#include "plugin/edit/assertions.h"
#include "plugin/edit/cycles.h"
#include "plugin/edit/editor.h"

#include "cfgcleanup.h"
#include "cfghooks.h"
#include "predict.h"
#include "sreal.h"
#include "tree-inline.h"
#include "tree-ssa.h"

namespace
{

/* The denominator of the ratios that GCC's counts and probabilities are scaled by. */
const int64_t WHOLE = 1 << 24;

template <typename Vector> auto items_of(const Vector &vector)
{
    return make_array_slice(vector.items, vector.count);
}

basic_block block_of(const ir_copy *copy)
{
    return static_cast<basic_block>(copy->handle);
}

bool has_call_or_access(basic_block block)
{
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
        if (gimple_vuse(gsi_stmt(at)) && !gimple_clobber_p(gsi_stmt(at)))
            return true;
    return false;
}

bool has_test_after_join(const ir_function *, bool only_free)
{
    basic_block join;
    FOR_EACH_BB_FN (join, cfun) {
        if (single_pred_p(join))
            continue;
        /* Stop at the next join, which the outer loop visits too. */
        basic_block block = join;
        while (!(only_free && has_call_or_access(block))) {
            if (EDGE_COUNT(block->succs) > 1)
                return true;
            if (!single_succ_p(block) || !single_pred_p(single_succ(block)))
                break;
            block = single_succ(block);
        }
    }
    return false;
}

bool defines_abnormal_name(gimple *statement)
{
    tree result = gimple_get_lhs(statement);
    return result && TREE_CODE(result) == SSA_NAME && SSA_NAME_OCCURS_IN_ABNORMAL_PHI(result);
}

bool may_copy_statement(gimple *statement)
{
    if (const gasm *assembly = dyn_cast<gasm *>(statement))
        return !gimple_asm_nlabels(assembly);
    /* Each copy of __builtin_constant_p could be true for a value that is not constant where the
       copies merge again. */
    if (is_gimple_call(statement) && (gimple_call_builtin_p(statement, BUILT_IN_CONSTANT_P) ||
                                      (gimple_call_flags(statement) & ECF_RETURNS_TWICE)))
        return false;
    const enum gimple_code code = gimple_code(statement);
    return code != GIMPLE_EH_DISPATCH && code != GIMPLE_RESX && !defines_abnormal_name(statement);
}

bool may_copy_frame(basic_block block)
{
    if (block->index < NUM_FIXED_BLOCKS || bb_has_abnormal_pred(block) || bb_has_eh_pred(block))
        return false;
    for (edge way : block->succs)
        if (way->flags & EDGE_ABNORMAL)
            return false;
    for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
        if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI(gimple_phi_result(at.phi())))
            return false;
    return can_duplicate_block_p(block);
}

block_traits traits(const ir_block *viewed)
{
    basic_block block = gcc_block(viewed);
    block_traits found = {0, 0, may_copy_frame(block), optimize_bb_for_size_p(block) != 0,
                          is_header(block) && block->loop_father->unroll};
    for (gimple_stmt_iterator at = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(at);
         gsi_next_nondebug(&at)) {
        gimple *statement = gsi_stmt(at);
        found.may_copy &= may_copy_statement(statement);
        const bool is_branch = viewed->branch && statement == gcc_statement(viewed->branch);
        if (!view_of(viewed).is_claim_code(statement))
            (is_branch ? found.branch_size : found.size) +=
                estimate_num_insns(statement, &eni_size_weights);
    }
    return found;
}

/* Larger loops are not looked at, so that asking about each of their blocks stays cheap. */
const unsigned MAX_VECTOR_LOOP_BLOCKS = 128;

/* GCC puts an empty block on each edge to a trap that several checks share. */
bool is_dead_end(basic_block block)
{
    if (single_succ_p(block) && empty_block_p(block))
        block = single_succ(block);
    return block->index != EXIT_BLOCK && !EDGE_COUNT(block->succs);
}

bool has_opaque_call(basic_block block)
{
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
        if (is_gimple_call(gsi_stmt(at)) && !gimple_call_internal_p(gsi_stmt(at)) &&
            gimple_vdef(gsi_stmt(at)) && !gimple_call_builtin_p(gsi_stmt(at), BUILT_IN_NORMAL))
            return true;
    return false;
}

/* Whether GCC has yet to add a profile's counters to the current function, or to read them.  Both
   builds must get there with the same code, although only -fprofile-use turns the vectorizer on. */
bool awaits_profile()
{
    return (profile_arc_flag || flag_branch_probabilities) && !in_lto_p && !cfun->after_inlining;
}

bool may_be_vectorized(const ir_block *viewed)
{
    class loop *home = gcc_block(viewed)->loop_father;
    if (!(flag_tree_loop_vectorize || home->force_vectorize || awaits_profile()) ||
        !loop_outer(home) || home->inner || loops_state_satisfies_p(LOOPS_NEED_FIXUP) ||
        home->num_nodes > MAX_VECTOR_LOOP_BLOCKS || home->dont_vectorize)
        return false;
    basic_block *body = get_loop_body(home);
    bool has_call = false;
    unsigned exits = 0;
    for (unsigned i = 0; i < home->num_nodes && !has_call; i++) {
        has_call = has_opaque_call(body[i]);
        /* Exits to a block without successors are failed checks, which the loop pass removes. */
        for (edge way : body[i]->succs)
            exits += !flow_bb_inside_loop_p(home, way->dest) && !is_dead_end(way->dest);
    }
    free(body);
    return !has_call && exits <= 1;
}

double frequency(const ir_block *block)
{
    const profile_count count = gcc_block(block)->count;
    const profile_count calls = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count;
    if (!count.initialized_p() || !calls.nonzero_p())
        return 0;
    return double(count.to_gcov_type()) / double(calls.to_gcov_type());
}

double probability(const ir_edge *way)
{
    const profile_probability given = gcc_edge(way)->probability;
    return given.initialized_p() ? given.to_sreal().to_double() : 1.0 / way->from->succ_count;
}

ir_block *loop_left(const ir_edge *way)
{
    class loop *inner = gcc_block(way->from)->loop_father, *left = nullptr;
    for (; inner && !flow_bb_inside_loop_p(inner, gcc_block(way->to)); inner = loop_outer(inner))
        left = inner;
    return left && left->header ? view_of(way->from).block_for(left->header) : nullptr;
}

bool is_profile_measured(function *fun)
{
    return profile_status_for_fn(fun) == PROFILE_READ;
}

profile_count scaled(profile_count count, double scale)
{
    return scale == 1 ? count : count.apply_scale(__builtin_llround(scale * WHOLE), WHOLE);
}

void change_profile(const profile_change &change)
{
    basic_block block = gcc_block(change.block);
    block->count = scaled(block->count, change.scale);
    /* make_copy may have split the switch off into a block of its own. */
    if (change.block->branch)
        gimple_bb(gcc_statement(change.block->branch))->count = block->count;
    for (unsigned i = 0; change.shares && i < change.block->succ_count; i++) {
        const profile_probability share = profile_probability::always().apply_scale(
            __builtin_llround(change.shares[i] * WHOLE), WHOLE);
        gcc_edge(ir_succ(change.block, i))->probability =
            is_profile_measured(cfun) ? share : share.guessed();
    }
}

/* Splits the back edge of a latch that is about to be copied, so that the loop keeps a single
   latch. */
void keep_one_latch(const ir_copy *copy)
{
    for (unsigned i = 0; i < copy_exit_count(copy); i++) {
        edge way = gcc_edge(copy_exit(copy, i));
        if (is_header(way->dest) && flow_bb_inside_loop_p(way->dest->loop_father, way->src) &&
            !(way->flags & EDGE_COMPLEX))
            split_edge(way);
    }
}

void copy_phi_arguments(edge original, edge copy)
{
    for (gphi_iterator at = gsi_start_phis(copy->dest); !gsi_end_p(at); gsi_next(&at))
        add_phi_arg(at.phi(), PHI_ARG_DEF_FROM_EDGE(at.phi(), original), copy,
                    gimple_phi_arg_location_from_edge(at.phi(), original));
}

/* Removes COPY's branch, and makes it go where the original's edge EXIT goes. */
void keep_only(basic_block copy, edge exit)
{
    gimple_stmt_iterator last = gsi_last_bb(copy);
    if (!gsi_end_p(last) && is_ctrl_stmt(gsi_stmt(last)))
        gsi_remove(&last, true);
    while (EDGE_COUNT(copy->succs))
        remove_edge(copy->succs->last());
    copy_phi_arguments(exit, make_single_succ_edge(copy, exit->dest, EDGE_FALLTHRU));
}

/* The copy has the original's successors.  Its uses are renamed by the later SSA update. */
void make_copy(ir_copy *copy)
{
    basic_block original = gcc_block(copy->original);
    /* Copying a switch only to remove it would take time for each of its cases. */
    if (!copy->claim && safe_dyn_cast<gswitch *>(gsi_stmt(gsi_last_bb(original))))
        split_block_before_cond_jump(original);
    set_loop_copy(original->loop_father, original->loop_father);
    basic_block block = duplicate_block(original, nullptr, original);
    copy->handle = block;
    block->count = scaled(original->count, copy->scale);
    if (copy->claim) {
        ir_node branch = *copy->original->branch;
        branch.statement = gsi_stmt(gsi_last_bb(block));
        view_of(copy->original).editor->assertions().assert_before(&branch, copy->claim);
    } else if (copy->exit) {
        return keep_only(block, gcc_edge(copy->exit));
    }
    for (edge way : block->succs)
        copy_phi_arguments(find_edge(original, way->dest), way);
}

/* After threading, a state machine's original switch may be reached only with its initial state.
   Fold its index now: GCC would find that out later, and then repair the dominators once for each
   case. */
void settle_switches(const auto_vec<gswitch *> &switches)
{
    if (switches.is_empty())
        return;
    delete_unreachable_blocks();
    for (gswitch *choice : switches) {
        tree index = gimple_switch_index(choice);
        gphi *phi = gimple_bb(choice) && TREE_CODE(index) == SSA_NAME
                        ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(index))
                        : nullptr;
        /* Only a PHI in the sole predecessor will do: one further up has copies that may lead here
           too. */
        basic_block block = gimple_bb(choice);
        if (!phi || gimple_phi_num_args(phi) != 1 || !single_pred_p(block) ||
            single_pred(block) != gimple_bb(phi) || !CONSTANT_CLASS_P(gimple_phi_arg_def(phi, 0)))
            continue;
        gimple_switch_set_index(choice, gimple_phi_arg_def(phi, 0));
        update_stmt(choice);
    }
}

void redirect(edge way, const ir_copy *target)
{
    flush_pending_stmts(redirect_edge_and_branch(way, block_of(target)));
}

typedef hash_map<const ir_edge *, const ir_copy *> target_map;

void link_copy(const ir_copy *copy, target_map &targets)
{
    for (unsigned i = 0; i < copy_exit_count(copy); i++) {
        const ir_edge *way = copy_exit(copy, i);
        const ir_copy **usual = targets.get(way);
        if (copy->next[i] || usual)
            redirect(find_edge(block_of(copy), gcc_edge(way)->dest),
                     copy->next[i] ? copy->next[i] : *usual);
    }
}

void apply(ir_function *function, const copy_plan *plan)
{
    auto_vec<basic_block> originals;
    for (const ir_copy *copy : items_of(plan->copies))
        originals.safe_push(gcc_block(copy->original));
    forget_cycles_before_copying(function, originals);
    free_dominance_info(CDI_DOMINATORS);
    free_dominance_info(CDI_POST_DOMINATORS);
    for (const ir_copy *copy : items_of(plan->copies))
        keep_one_latch(copy);

    auto_vec<gswitch *> switches;
    for (const profile_change &change : items_of(plan->changes))
        if (change.block->branch && change.block->branch->kind == IR_SWITCH)
            switches.safe_push(as_a<gswitch *>(gcc_statement(change.block->branch)));
    initialize_original_copy_tables();
    for (ir_copy *copy : items_of(plan->copies))
        make_copy(copy);
    free_original_copy_tables();
    for (const profile_change &change : items_of(plan->changes))
        change_profile(change);

    target_map targets;
    for (const redirection &each : items_of(plan->redirections))
        targets.put(each.edge, each.target);
    for (const ir_copy *copy : items_of(plan->copies))
        link_copy(copy, targets);
    for (const redirection &each : items_of(plan->redirections))
        redirect(gcc_edge(each.edge), each.target);
    loops_state_set(LOOPS_NEED_FIXUP);
    settle_switches(switches);
    view_of(function->entry).editor->require(TODO_cleanup_cfg);
}

const ir_copier gimple_copier = {
    has_test_after_join, traits, may_be_vectorized, frequency, probability, loop_left, apply};

} // namespace

thread_options thread_options_for(function *fun)
{
    thread_options options = {};
    options.copier = &gimple_copier;
    /* GCC counts the branch's own comparison against this limit, and our threader does not. */
    const int size = param_max_jump_thread_duplication_stmts / param_fsm_scale_path_stmts;
    options.test_size = size ? size - 1 : 0;
    options.machine_size = param_max_fsm_thread_path_insns;
    options.path_blocks = most_thread_blocks();
    options.search_steps = most_thread_paths();
    options.is_profile_measured = is_profile_measured(fun);
    return options;
}
