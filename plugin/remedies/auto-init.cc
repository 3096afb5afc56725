#include "plugin/remedies/auto-init.h"

namespace
{

bool is_automatic_value(tree value)
{
    return TREE_CODE(value) == SSA_NAME && is_deferred_init(SSA_NAME_DEF_STMT(value));
}

bool is_plain_scalar(tree type)
{
    return POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type) ||
           (INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) <= MAX_FIXED_MODE_SIZE);
}

bool is_hiding_copy(const gimple *statement)
{
    return is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == PAREN_EXPR &&
           is_automatic_value(gimple_assign_rhs1(statement));
}

bool has_open_use(tree name)
{
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, name)
        if (!is_gimple_debug(USE_STMT(use)) && !is_hiding_copy(USE_STMT(use)))
            return true;
    return false;
}

void hide(tree name)
{
    if (!is_automatic_value(name) || !is_plain_scalar(TREE_TYPE(name)) || !has_open_use(name) ||
        SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
        return;
    gimple *call = SSA_NAME_DEF_STMT(name);
    tree inner = copy_ssa_name(name);
    gimple_call_set_lhs(call, inner);
    update_stmt(call);
    gimple_stmt_iterator at = gsi_for_stmt(call);
    gsi_insert_after(&at, gimple_build_assign(name, PAREN_EXPR, inner), GSI_SAME_STMT);
}

/* Without us GCC would have folded such a PHI, and so would not warn of it. */
bool merges_one_constant(gimple *user, tree name)
{
    tree constant = NULL_TREE;
    for (unsigned i = 0; is_a<gphi *>(user) && i < gimple_phi_num_args(user); i++) {
        tree value = gimple_phi_arg_def(user, i);
        if (value == name || value == gimple_phi_result(user))
            continue;
        if (!is_gimple_min_invariant(value) || (constant && !operand_equal_p(constant, value, 0)))
            return false;
        constant = value;
    }
    return constant;
}

void reveal(tree name)
{
    gimple *copy = SSA_NAME_DEF_STMT(name);
    if (!is_hiding_copy(copy) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
        return;
    /* The copy itself is no use to warn of. */
    gimple_set_no_warning(copy, true);
    imm_use_iterator users;
    gimple *user;
    FOR_EACH_IMM_USE_STMT (user, users, name) {
        if (merges_one_constant(user, name))
            continue;
        use_operand_p use;
        FOR_EACH_IMM_USE_ON_STMT (use, users)
            SET_USE(use, gimple_assign_rhs1(copy));
        update_stmt(user);
    }
}

void for_each_name(function *fun, void (*visit)(tree name))
{
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME (version, name, fun)
        visit(name);
}

} // namespace

void hide_automatic_values(function *fun)
{
    if (initializes_variables())
        for_each_name(fun, hide);
}

void reveal_automatic_values(function *fun)
{
    if (initializes_variables())
        for_each_name(fun, reveal);
}
