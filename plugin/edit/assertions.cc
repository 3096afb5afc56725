#include "plugin/edit/assertions.h"

#include "plugin/edit/keepers.h"

#include "tree-into-ssa.h"

namespace
{

/* Whether each leaf has a value that may be read anywhere its definition dominates. */
bool can_evaluate(const ir_expr *expr)
{
    if (const ir_node *leaf = expr->value)
        return leaf->id ? ir_is_stable_name(leaf) : !range_is_varying(leaf->known);
    for (unsigned i = 0; i < MAX_ARITY && expr->operands[i]; i++)
        if (!can_evaluate(expr->operands[i]))
            return false;
    return true;
}

/* Abnormal edges arrive at these statements, so nothing may come before them in their block. */
bool must_start_block(const gimple *statement)
{
    return is_gimple_call(statement) &&
           ((gimple_call_flags(statement) & ECF_RETURNS_TWICE) ||
            gimple_call_internal_p(statement, IFN_ABNORMAL_DISPATCHER) ||
            gimple_call_builtin_p(statement, BUILT_IN_SETJMP_RECEIVER));
}

bool has_forced_tail_call(basic_block block)
{
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
        if (const gcall *call = dyn_cast<gcall *>(gsi_stmt(at)))
            if (gimple_call_must_tail_p(call))
                return true;
    return false;
}

emitter claim_emitter()
{
    return emitter(emitter::FOR_CLAIM, function_view::CLAIM_LOCATION);
}

} // namespace

assertion_writer::assertion_writer(function *fun) : fun(fun)
{
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        if (has_forced_tail_call(block))
            close_blocks_after(block);
}

/* Nothing may come between a forced tail call and the return. */
void assertion_writer::close_blocks_after(basic_block start)
{
    auto_vec<basic_block> pending;
    pending.safe_push(start);
    while (!pending.is_empty()) {
        basic_block block = pending.pop();
        if (bitmap_set_bit(closed, block->index))
            for (edge way : block->succs)
                pending.safe_push(way->dest);
    }
}

/* Null if the claim has to be left out. */
gimple_seq assertion_writer::compile(const ir_expr *claim, location_t source)
{
    if (claim && !can_evaluate(claim))
        return nullptr;
    emitter out = claim_emitter();
    tree holds = claim ? out.value(claim, boolean_type_node) : boolean_false_node;
    if (out.failed) {
        gimple_seq_discard(out.code);
        return nullptr;
    }
    return close_claim(out, holds, source);
}

/* Ends OUT's code with the statement that gives HOLDS, and notes it for finish(). */
gimple_seq assertion_writer::close_claim(emitter &out, tree holds, location_t source)
{
    if (!out.code || gimple_get_lhs(gimple_seq_last_stmt(out.code)) != holds)
        out.append(gimple_build_assign(make_ssa_name(boolean_type_node), holds));
    const bool has_source = LOCATION_LOCUS(source) > BUILTINS_LOCATION;
    claims.put(gimple_seq_last_stmt(out.code), has_source ? source : fun->function_start_locus);
    return out.code;
}

void assertion_writer::insert_before(gimple_stmt_iterator at, const ir_expr *claim,
                                     location_t source)
{
    gimple_stmt_iterator next = at;
    if (!gsi_end_p(next) && is_gimple_debug(gsi_stmt(next)))
        gsi_next_nondebug(&next);
    /* An assertion must not come between a check and the keeper that holds it in place. */
    if (!gsi_end_p(next) && is_keeper(gsi_stmt(next))) {
        gsi_next(&next);
        at = next;
    }
    if (!bitmap_bit_p(closed, gsi_bb(at)->index) &&
        (gsi_end_p(next) || !must_start_block(gsi_stmt(next))))
        gsi_insert_seq_before(&at, compile(claim, source), GSI_SAME_STMT);
}

void assertion_writer::assert_after(const ir_node *name, const ir_expr *claim)
{
    gimple *definition = gcc_statement(name);
    basic_block block = gcc_block(name->block);
    if (!definition) {
        assert_on_edge(single_succ_edge(block), claim, fun->function_start_locus);
    } else if (gimple_code(definition) == GIMPLE_PHI) {
        insert_before(gsi_after_labels(block), claim, gimple_location(definition));
    } else if (!stmt_ends_bb_p(definition)) {
        gimple_stmt_iterator at = gsi_for_stmt(definition);
        gsi_next(&at);
        insert_before(at, claim, gimple_location(definition));
    } else if (edge onwards = find_fallthru_edge(block->succs)) {
        assert_on_edge(onwards, claim, gimple_location(definition));
    }
}

void assertion_writer::assert_before(const ir_node *user, const ir_expr *claim)
{
    gimple *statement = gcc_statement(user);
    insert_before(gsi_for_stmt(statement), claim, gimple_location(statement));
}

void assertion_writer::assert_on_edge(edge way, const ir_expr *claim, location_t source)
{
    /* Splitting the edge now would reorder edges that the view still refers to. */
    if (!(way->flags & EDGE_COMPLEX) && !bitmap_bit_p(closed, way->src->index))
        gsi_insert_seq_on_edge(way, compile(claim, source));
}

void assertion_writer::assert_latch_count(class loop *counted, uint64_t most)
{
    tree type = long_long_unsigned_type_node;
    gphi *count = create_phi_node(make_ssa_name(type), counted->header);
    emitter out = claim_emitter();
    tree next = out.assign({PLUS_EXPR, type, {gimple_phi_result(count), build_one_cst(type)}});
    tree holds = out.assign({LE_EXPR, boolean_type_node, {next, build_int_cstu(type, most)}});
    add_phi_arg(count, build_zero_cst(type), loop_preheader_edge(counted), UNKNOWN_LOCATION);
    add_phi_arg(count, next, loop_latch_edge(counted), UNKNOWN_LOCATION);
    gimple_stmt_iterator end = gsi_last_bb(counted->latch);
    gsi_insert_seq_after(&end, close_claim(out, holds, UNKNOWN_LOCATION), GSI_CONTINUE_LINKING);
}

/* ANDs together the block's claims, into one boolean for each stretch without a side effect. */
void assertion_writer::gather(basic_block block, vec<test> *tests)
{
    bool is_open = false;
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at);
         gsi_next_nondebug(&at)) {
        gimple *statement = gsi_stmt(at);
        const location_t *source = claims.get(statement);
        if (!source) {
            if (gimple_has_side_effects(statement) || stmt_could_throw_p(fun, statement))
                is_open = false;
        } else if (!is_open) {
            tests->safe_push({statement, gimple_assign_lhs(statement), *source});
            is_open = true;
        } else {
            test &group = tests->last();
            emitter out = claim_emitter();
            group.holds = out.assign(
                {BIT_AND_EXPR, boolean_type_node, {group.holds, gimple_assign_lhs(statement)}});
            group.last = SSA_NAME_DEF_STMT(group.holds);
            gsi_insert_seq_after(&at, out.code, GSI_CONTINUE_LINKING);
        }
    }
}

void assertion_writer::add_trap(const test &group)
{
    basic_block block = gimple_bb(group.last);
    edge onwards = split_block(block, group.last);
    emitter out = claim_emitter();
    out.append(gimple_build_cond(NE_EXPR, group.holds, boolean_false_node, NULL_TREE, NULL_TREE));
    gimple_stmt_iterator end = gsi_last_bb(block);
    gsi_insert_seq_after(&end, out.code, GSI_SAME_STMT);
    onwards->flags = EDGE_TRUE_VALUE;

    basic_block failure = create_empty_bb(block);
    make_edge(block, failure, EDGE_FALSE_VALUE)->probability = profile_probability::never();
    failure->count = profile_count::zero();
    add_bb_to_loop(failure, loops_for_fn(fun)->tree_root);
    gcall *trap = gimple_build_call(builtin_decl_explicit(BUILT_IN_TRAP), 0);
    gimple_set_location(trap, group.source);
    gimple_call_set_ctrl_altering(trap, true);
    gimple_stmt_iterator start = gsi_start_bb(failure);
    gsi_insert_after(&start, trap, GSI_NEW_STMT);
}

unsigned assertion_writer::finish()
{
    if (claims.is_empty())
        return 0;
    free_dominance_info(fun, CDI_DOMINATORS);
    gsi_commit_edge_inserts();
    auto_vec<test> tests;
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        gather(block, &tests);
    /* A split moves the statements after it, so going backwards moves each only once. */
    while (!tests.is_empty())
        add_trap(tests.pop());
    loops_state_set(fun, LOOPS_NEED_FIXUP);
    mark_virtual_operands_for_renaming(fun);
    return TODO_cleanup_cfg | TODO_update_ssa_only_virtuals;
}
