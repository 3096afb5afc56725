#include "plugin/remedies/shapes.h"

#include "plugin/compat.h"
#include "plugin/edit/cycles.h"
#include "plugin/remedies/arms.h"
#include "plugin/remedies/overflow.h"

#include "cfghooks.h"

namespace
{

/* Whether the block that ARM enters leads straight to where BYPASS does. */
bool is_triangle(edge arm, edge bypass)
{
    return single_succ_p(arm->dest) && single_succ(arm->dest) == bypass->dest;
}

template <typename Predicate> bool has_statement(basic_block block, Predicate is_wanted)
{
    for (gimple_stmt_iterator at = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(at);
         gsi_next_nondebug(&at))
        if (is_wanted(gsi_stmt(at)))
            return true;
    return false;
}

/* What phiopt overlooks in an arm that it takes for empty. */
bool is_address_or_hint(const gimple *statement)
{
    return gimple_code(statement) == GIMPLE_PREDICT || gimple_nop_p(statement) ||
           (is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == ADDR_EXPR);
}

bool is_equality_with_constant(const gcond *test)
{
    return (gimple_cond_code(test) == EQ_EXPR || gimple_cond_code(test) == NE_EXPR) &&
           TREE_CODE(gimple_cond_rhs(test)) == INTEGER_CST;
}

bool uses_memory(const gimple *statement)
{
    return gimple_vuse(statement);
}

bool share_a_name(const gcond *first, const gcond *second)
{
    for (tree operand : {gimple_cond_lhs(first), gimple_cond_rhs(first)})
        if (TREE_CODE(operand) == SSA_NAME &&
            (operand == gimple_cond_lhs(second) || operand == gimple_cond_rhs(second)))
            return true;
    return false;
}

/* The statement that defines VALUE by CODE, or null. */
gassign *definition_by(tree value, tree_code code)
{
    gassign *statement =
        TREE_CODE(value) == SSA_NAME ? safe_dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : nullptr;
    if (!statement || !gimple_bb(statement))
        return nullptr;
    const tree_code actual = gimple_assign_rhs_code(statement);
    return (actual == CONVERT_EXPR ? NOP_EXPR : actual) == code ? statement : nullptr;
}

/* If NAME is `(T)((U)x + constant)`, where x has the type T and U is narrower, then `(U)x`. */
gassign *narrowing_under(tree name)
{
    const gassign *widening = definition_by(name, NOP_EXPR);
    const gassign *sum =
        widening ? definition_by(gimple_assign_rhs1(widening), PLUS_EXPR) : nullptr;
    if (!sum || TREE_CODE(gimple_assign_rhs2(sum)) != INTEGER_CST ||
        TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(sum))) >= TYPE_PRECISION(TREE_TYPE(name)))
        return nullptr;
    gassign *narrowing = definition_by(gimple_assign_rhs1(sum), NOP_EXPR);
    return narrowing &&
                   types_compatible_p(TREE_TYPE(gimple_assign_rhs1(narrowing)), TREE_TYPE(name))
               ? narrowing
               : nullptr;
}

/* Moves CONVERSION up to the definition of its operand, if that takes it out of a loop. */
void hoist(function *fun, gassign *conversion)
{
    tree operand = gimple_assign_rhs1(conversion);
    if (TREE_CODE(operand) != SSA_NAME || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(operand) ||
        SSA_NAME_OCCURS_IN_ABNORMAL_PHI(gimple_assign_lhs(conversion)))
        return;
    gimple *definition = SSA_NAME_DEF_STMT(operand);
    basic_block home = SSA_NAME_IS_DEFAULT_DEF(operand) ? single_succ(ENTRY_BLOCK_PTR_FOR_FN(fun))
                                                        : gimple_bb(definition);
    /* Nothing may come before a call that returns twice. */
    if (flow_bb_inside_loop_p(gimple_bb(conversion)->loop_father, home) ||
        stmt_ends_bb_p(definition) || bb_has_abnormal_pred(home))
        return;
    reset_flow_sensitive_info(gimple_assign_lhs(conversion));
    gimple_stmt_iterator from = gsi_for_stmt(conversion);
    if (gimple_nop_p(definition) || gimple_code(definition) == GIMPLE_PHI) {
        gimple_stmt_iterator start = gsi_after_labels(home);
        gsi_move_before(&from, &start);
    } else {
        gimple_stmt_iterator place = gsi_for_stmt(definition);
        gsi_move_after(&from, &place);
    }
}

/* Whether VALUE is computed in HEADER from a PHI that has a constant argument. */
bool may_start_constant(tree value, basic_block header, unsigned depth)
{
    gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
    if (!definition || gimple_bb(definition) != header || gimple_vuse(definition) || !depth)
        return false;
    if (is_gimple_assign(definition))
        return may_start_constant(gimple_assign_rhs1(definition), header, depth - 1);
    for (unsigned i = 0; is_a<gphi *>(definition) && i < gimple_phi_num_args(definition); i++)
        if (is_gimple_min_invariant(gimple_phi_arg_def(definition, i)))
            return true;
    return false;
}

} // namespace

void widen_bit_test_ranges(function *fun)
{
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME (version, name, fun) {
        HOST_WIDE_INT low, high;
        if (INTEGRAL_TYPE_P(TREE_TYPE(name)) && SSA_NAME_RANGE_INFO(name) &&
            stored_hull(name, &low, &high) && low > 0 && low < BITS_PER_WORD &&
            high >= BITS_PER_WORD && high - low < BITS_PER_WORD)
            overwrite_stored_hull(name, low, low + BITS_PER_WORD);
    }
}

void shield_arms_with_phis(function *fun)
{
    for_each_arm(fun, [](edge arm, edge bypass) {
        if (is_triangle(arm, bypass) && phi_nodes(arm->dest) &&
            !has_statement(arm->dest, [](const gimple *each) { return !is_address_or_hint(each); }))
            split_edge(arm);
    });
}

void forget_replaced_phis(function *fun)
{
    for_each_arm(fun, [](edge arm, edge bypass) {
        const gcond *test = test_of(arm->src);
        if (!is_triangle(arm, bypass) || !is_equality_with_constant(test))
            return;
        for (gphi_iterator at = gsi_start_phis(bypass->dest); !gsi_end_p(at); gsi_next(&at)) {
            tree first = PHI_ARG_DEF_FROM_EDGE(at.phi(), bypass);
            tree second = PHI_ARG_DEF_FROM_EDGE(at.phi(), single_succ_edge(arm->dest));
            if (TREE_CODE(first) == INTEGER_CST)
                std::swap(first, second);
            use_operand_p use;
            gimple *user;
            /* The PHI is replaced only for the sake of a comparison. */
            if (first == gimple_cond_lhs(test) && TREE_CODE(second) == INTEGER_CST &&
                single_imm_use(gimple_phi_result(at.phi()), &use, &user) && !uses_memory(user))
                reset_flow_sensitive_info(gimple_phi_result(at.phi()));
        }
    });
}

void forget_between_tests(function *fun)
{
    for_each_arm(fun, [](edge arm, edge bypass) {
        basic_block inner = arm->dest;
        const auto rejoins = [=](unsigned exit) {
            return past_empty_block(EDGE_SUCC(inner, exit)->dest) == past_empty_block(bypass->dest);
        };
        if (!single_pred_p(inner) || !test_of(inner) || !(rejoins(0) || rejoins(1)) ||
            has_statement(inner, uses_memory))
            return;
        reset_flow_sensitive_info_in_bb(inner);
        if (share_a_name(test_of(arm->src), test_of(inner)))
            wrap_arithmetic_in(inner);
    });
}

void forget_beside_divisions(function *fun)
{
    for_each_arm(fun, [](edge arm, edge) {
        const gcond *test = test_of(arm->src);
        const auto divides_by_name = [](const gimple *each) {
            return is_gimple_assign(each) && gimple_assign_rhs_code(each) == TRUNC_DIV_EXPR &&
                   TREE_CODE(gimple_assign_rhs2(each)) == SSA_NAME;
        };
        if (single_pred_p(arm->dest) && is_equality_with_constant(test) &&
            integer_zerop(gimple_cond_rhs(test)) && !has_statement(arm->dest, uses_memory) &&
            has_statement(arm->dest, divides_by_name))
            reset_flow_sensitive_info_in_bb(arm->dest);
    });
}

void hoist_narrowed_bases(function *fun)
{
    if (number_of_loops(fun) <= 1)
        return;
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME (version, name, fun)
        if (gassign *narrowing = INTEGRAL_TYPE_P(TREE_TYPE(name)) ? narrowing_under(name) : nullptr)
            hoist(fun, narrowing);
}

void forget_peeled_restrict(function *fun)
{
    enum { MAX_STEPS = 4 };
    if (fun->last_clique <= 1)
        return;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        const class loop *around = block->loop_father;
        /* GCC does not peel a loop that is all header. */
        if (!is_header(block) || around->num_nodes <= 2 || EDGE_COUNT(block->succs) < 2)
            continue;
        gimple *test = gsi_stmt(gsi_last_bb(block));
        if (is_ctrl_stmt(test) && gimple_num_ops(test) &&
            may_start_constant(gimple_op(test, 0), block, MAX_STEPS))
            forget_restrict_in(block, around->owned_clique);
    }
}
