/* Builds a loop's fast lane inside a copy of the loop:

       checked loop:  body; exit tests
                      if (next != 0 && guard)
                          lane:  body; if (--length) goto lane
                      goto checked loop

   `next` is the number of the iteration after this one, or 0 once the lane has been given up.  If
   there is a plain copy too, that takes over instead. */
#include "plugin/edit/editor.h"
#include "plugin/edit/versioning.h"
#include "plugin/read/loops.h"
#include "plugin/values/host.h"

#include "cfghooks.h"
#include "tree-into-ssa.h"
#include "tree-ssa-loop-manip.h"

namespace
{

/* For the profile: the iterations that each entry to the loop runs with checks, and in the lane. */
enum { CHECKED_ITERATIONS = 2, LANE_ITERATIONS = RARELY };

/* The values of a header's PHIs, in their order, along one edge. */
typedef auto_vec<tree, 16> loop_state;

/* GCC moves a PHI when its block gains edges, so only its name can be kept. */
gphi *phi_of(tree name)
{
    return as_a<gphi *>(SSA_NAME_DEF_STMT(name));
}

void read_state(edge way, loop_state *state)
{
    for (gphi_iterator at = gsi_start_phis(way->dest); !gsi_end_p(at); gsi_next(&at))
        state->safe_push(PHI_ARG_DEF_FROM_EDGE(at.phi(), way));
}

void write_state(edge way, const loop_state &state)
{
    gphi_iterator at = gsi_start_phis(way->dest);
    for (unsigned i = 0; i < state.length(); i++, gsi_next(&at))
        add_phi_arg(at.phi(), state[i], way, UNKNOWN_LOCATION);
}

/* Removes the arm of copy_loop's constant condition that leads to ENTRANCE. */
void cut_off(basic_block entrance)
{
    basic_block fork = EDGE_PRED(entrance, 0)->src;
    remove_edge(EDGE_PRED(entrance, 0));
    gimple_stmt_iterator last = gsi_last_bb(fork);
    gsi_remove(&last, true);
    single_succ_edge(fork)->flags = EDGE_FALLTHRU;
    single_succ_edge(fork)->probability = profile_probability::always();
}

class lane_builder
{
  public:
    explicit lane_builder(const ir_lane *lane) : lane(lane), fast(gcc_loop(lane->conditions.loop))
    {
    }

    void build()
    {
        if (lane->is_long)
            add_plain_copy();
        add_checked_copy();
        basic_block stop = way_back(at_guard, zero()), retry = nullptr;
        enter_guard();
        if (!plain)
            emit_guard(&lane->conditions, stop);
        for (unsigned i = 0; i < lane->steps.count; i++) {
            if (lane->steps.items[i].kind == LANE_POSTPONE)
                retry = way_back(at_guard, next_after(zero()));
            emit(lane->steps.items[i], lane->steps.items[i].kind == LANE_POSTPONE ? retry : stop);
        }
        end_lane();
    }

  private:
    static tree zero()
    {
        return build_zero_cst(long_long_unsigned_type_node);
    }

    /* Without a profile it is as likely to run as the lane, since nothing says that the loop is
       long.  With one, only a loop that is long on average gets a lane. */
    void add_plain_copy()
    {
        const profile_count entries = preheader_of(fast)->count, iterations = fast->header->count;
        const profile_probability is_short = one_in(loop_host().is_profile_measured ? RARELY : 2);
        plain = copy_loop(fast, true);
        plain->dont_vectorize = true;
        basic_block fallback = split_edge(loop_preheader_edge(plain));
        split_edge(loop_preheader_edge(fast));
        emit_guard(&lane->conditions, fallback);
        add_branch(preheader_of(fast), emit_test(preheader_of(fast), lane->is_long, false),
                   fallback, is_short);
        fallback->count = entries.apply_probability(is_short);
        preheader_of(fast)->count = entries - fallback->count;
        set_header_count(plain, iterations.apply_probability(is_short));
        set_header_count(fast, iterations.apply_probability(is_short.invert()));
        refresh_dominators();
    }

    void add_checked_copy()
    {
        const profile_count entries = preheader_of(fast)->count, iterations = fast->header->count;
        checked = copy_loop(fast, true);
        set_profile(entries, iterations);
        checked->dont_vectorize = true;
        free_dominance_info(CDI_DOMINATORS);
        read_state(loop_latch_edge(checked), &at_guard);
        read_state(loop_latch_edge(fast), &after_lane);
        turn = checked->latch;
        rejoin = add_junction(loop_latch_edge(checked));
        if (plain)
            give_up = add_junction(loop_preheader_edge(plain));

        next = make_ssa_name(long_long_unsigned_type_node);
        next_at_latch = copy_ssa_name(next);
        add_phi_arg(create_phi_node(next_at_latch, rejoin), zero(), single_pred_edge(rejoin),
                    UNKNOWN_LOCATION);
        gphi *counter = create_phi_node(next, checked->header);
        add_phi_arg(counter, build_one_cst(TREE_TYPE(next)), loop_preheader_edge(checked),
                    UNKNOWN_LOCATION);
        add_phi_arg(counter, next_at_latch, loop_latch_edge(checked), UNKNOWN_LOCATION);
        lane->next->value = next;
    }

    /* Measured ITERATIONS are shared between the two loops, so that they still add up. */
    void set_profile(profile_count entries, profile_count iterations) const
    {
        preheader_of(checked)->count = entries;
        set_header_count(checked, entries.apply_scale(CHECKED_ITERATIONS, 1));
        set_header_count(fast, loop_host().is_profile_measured
                                   ? iterations - checked->header->count
                                   : entries.apply_scale(LANE_ITERATIONS, 1));
    }

    /* Moves the way into the original loop to the checked loop's latch. */
    void enter_guard()
    {
        basic_block entrance = preheader_of(fast);
        split_edge(loop_preheader_edge(fast));
        cut_off(entrance);
        /* With a plain copy, NEXT is never 0. */
        const right_side is_given_up = {
            EQ_EXPR, boolean_type_node, {plain ? build_one_cst(TREE_TYPE(next)) : next, zero()}};
        add_branch(turn, is_given_up, entrance, one_in(RARELY).invert());
        write_state(loop_preheader_edge(fast), at_guard);
    }

    /* The number of the iteration that follows LENGTH in the lane and one with checks. */
    tree next_after(tree length)
    {
        emitter out(emitter::FOR_CLAIM, UNKNOWN_LOCATION);
        tree type = TREE_TYPE(next);
        tree done = out.assign({PLUS_EXPR, type, {next, length}});
        tree result = out.assign({PLUS_EXPR, type, {done, build_one_cst(type)}});
        append(preheader_of(fast), out.code);
        return result;
    }

    /* A new block that continues the loop outside the lane, from STATE. */
    basic_block way_back(const loop_state &state, tree next_value)
    {
        const bool is_final = plain && integer_zerop(next_value);
        basic_block block = create_empty_bb(turn);
        add_bb_to_loop(block, checked);
        block->count = turn->count.apply_probability(one_in(RARELY));
        edge way = make_single_succ_edge(block, is_final ? give_up : rejoin, EDGE_FALLTHRU);
        write_state(way, state);
        if (!is_final)
            add_phi_arg(phi_of(next_at_latch), next_value, way, UNKNOWN_LOCATION);
        return block;
    }

    void emit(const lane_step &step, basic_block failing)
    {
        switch (step.kind) {
        case LANE_DEFINE:
            step.name->value = value_before(fast, step.value, TREE_TYPE(next));
            break;
        case LANE_ENTRY:
            step.name->value =
                PHI_ARG_DEF_FROM_EDGE(phi_of(gcc_value(step.source)), loop_preheader_edge(fast));
            break;
        case LANE_LOAD:
            step.name->value = emit_load(fast, step);
            break;
        case LANE_SCAN:
        case LANE_TOTAL:
            step.name->value = emit_scan(fast, step);
            break;
        case LANE_REQUIRE:
        case LANE_POSTPONE:
            add_branch(preheader_of(fast), emit_test(preheader_of(fast), step.value, true), failing,
                       one_in(RARELY * lane->steps.count));
        }
    }

    void end_lane()
    {
        tree length = gcc_value(lane->length);
        basic_block finished = way_back(after_lane, next_after(length));
        finished->count = preheader_of(fast)->count;
        basic_block broken = lane->watches.count ? way_back(after_lane, zero()) : nullptr;
        for (unsigned i = 0; i < lane->watches.count; i++)
            add_branch(fast->latch, emit_test(fast->latch, lane->watches.items[i], true), broken,
                       one_in(RARELY * RARELY));
        leave_after(fast, length, finished);
    }

    const ir_lane *const lane;
    class loop *const fast;
    class loop *checked = nullptr, *plain = nullptr;
    /* The end of the checked loop's iteration, and where the ways back to it and into the plain
       copy meet. */
    basic_block turn = nullptr, rejoin = nullptr, give_up = nullptr;
    loop_state at_guard, after_lane;
    tree next = NULL_TREE, next_at_latch = NULL_TREE;
};

} // namespace

void add_lane(const ir_lane *lane)
{
    calculate_dominance_info(CDI_DOMINATORS);
    lane_builder(lane).build();
    /* This nests the lane in the checked loop, and finds the scans' loops. */
    calculate_dominance_info(CDI_DOMINATORS);
    fix_loop_structure(nullptr);
    mark_virtual_operands_for_renaming(cfun);
    update_ssa(TODO_update_ssa);
    view_of(lane->conditions.loop->header).editor->require(TODO_cleanup_cfg);
}
