#include "plugin/edit/auto-init.h"

#include "plugin/compat.h"

#include "context.h"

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

void hide(tree name)
{
    if (!is_automatic_value(name) || !is_plain_scalar(TREE_TYPE(name)) || has_zero_uses(name) ||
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
    const gassign *copy = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(name));
    if (!copy || gimple_assign_rhs_code(copy) != PAREN_EXPR ||
        !is_automatic_value(gimple_assign_rhs1(copy)) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
        return;
    /* The copy itself is no use to warn of. */
    gimple_set_no_warning(SSA_NAME_DEF_STMT(name), true);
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

class pass_auto_init : public gimple_opt_pass
{
  public:
    pass_auto_init(const compilation *unit, void (*visit)(tree name))
        : gimple_opt_pass(pass_data_for(GIMPLE_PASS, "*ranger-auto-init"), g), unit(unit),
          visit(visit)
    {
    }

    bool gate(function *) final
    {
        return initializes_variables() && optimize && !optimize_debug &&
               !(unit->is_disabled[PASS_RVRP] && unit->is_disabled[PASS_THREAD]);
    }

    unsigned execute(function *fun) final
    {
        /* hide() may reuse a free version, so the names are listed first. */
        auto_vec<tree> names;
        unsigned version;
        tree name;
        FOR_EACH_SSA_NAME (version, name, fun)
            names.safe_push(name);
        for (tree each : names)
            visit(each);
        return 0;
    }

  private:
    const compilation *const unit;
    void (*const visit)(tree name);
};

} // namespace

void register_auto_init(const char *plugin_name, const compilation *unit)
{
    register_at(plugin_name, new pass_auto_init(unit, hide), "ccp", 1, PASS_POS_INSERT_BEFORE);
    register_at(plugin_name, new pass_auto_init(unit, reveal), "uninit", 1, PASS_POS_INSERT_BEFORE);
}
