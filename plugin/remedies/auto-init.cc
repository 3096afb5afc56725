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

/* The operand of VALUE's definition if that applies CODE, and otherwise null.  VALUE may be null.
 */
tree operand_under(tree value, tree_code code)
{
    const gassign *definition = value && TREE_CODE(value) == SSA_NAME
                                    ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value))
                                    : nullptr;
    return definition && gimple_assign_rhs_code(definition) == code ? gimple_assign_rhs1(definition)
                                                                    : NULL_TREE;
}

/* The automatic value that NAME hides, or null. */
tree hidden_by(tree name)
{
    tree value =
        POINTER_TYPE_P(TREE_TYPE(name))
            ? operand_under(operand_under(operand_under(name, NOP_EXPR), PAREN_EXPR), NOP_EXPR)
            : operand_under(name, PAREN_EXPR);
    return value && is_automatic_value(value) &&
                   types_compatible_p(TREE_TYPE(name), TREE_TYPE(value))
               ? value
               : NULL_TREE;
}

/* Whether USER, which reads the automatic value NAME, is like the first step that `hide` adds. */
bool starts_hiding(const gimple *user, tree name)
{
    return is_gimple_assign(user) && gimple_assign_rhs_code(user) ==
                                         (POINTER_TYPE_P(TREE_TYPE(name)) ? NOP_EXPR : PAREN_EXPR);
}

bool has_open_use(tree name)
{
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, name)
        if (!is_gimple_debug(USE_STMT(use)) && !starts_hiding(USE_STMT(use), name))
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
    const auto append = [&](tree result, tree_code code, tree operand) {
        gassign *step = gimple_build_assign(result, code, operand);
        /* This is no use of the program's, so it must draw no warning. */
        gimple_set_no_warning(step, true);
        gsi_insert_after(&at, step, GSI_NEW_STMT);
        return result;
    };
    if (!POINTER_TYPE_P(TREE_TYPE(name))) {
        append(name, PAREN_EXPR, inner);
        return;
    }
    /* PAREN_EXPR takes no pointer. */
    tree type = build_nonstandard_integer_type(TYPE_PRECISION(TREE_TYPE(name)), true);
    tree address = append(make_ssa_name(type), NOP_EXPR, inner);
    append(name, NOP_EXPR, append(make_ssa_name(type), PAREN_EXPR, address));
}

/* Whether USER is a PHI that merges NAME with one constant, maybe through other PHIs.  GCC folds
   such a PHI, and so does not warn of it. */
bool merges_one_constant(gimple *user, tree name)
{
    enum { MAX_PHIS = 16 };
    tree constant = NULL_TREE;
    auto_vec<gimple *, MAX_PHIS> phis;
    if (is_a<gphi *>(user))
        phis.quick_push(user);
    for (unsigned next = 0; next < phis.length(); next++) {
        for (unsigned i = 0; i < gimple_phi_num_args(phis[next]); i++) {
            tree value = gimple_phi_arg_def(phis[next], i);
            gimple *source = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
            if (source && gimple_assign_single_p(source) &&
                is_gimple_min_invariant(gimple_assign_rhs1(source))) {
                value = gimple_assign_rhs1(source);
                source = nullptr;
            }
            if (value == name || phis.contains(source))
                continue;
            if (source && is_a<gphi *>(source) && phis.length() < MAX_PHIS)
                phis.quick_push(source);
            else if (source || (constant && !operand_equal_p(constant, value, 0)))
                return false;
            else
                constant = value;
        }
    }
    return constant;
}

/* What the automatic value NAME is at run time, or null. */
tree constant_of(tree name)
{
    tree type = TREE_TYPE(name);
    if (!gives_pattern(SSA_NAME_DEF_STMT(name)) || TREE_CODE(type) == BOOLEAN_TYPE)
        return build_zero_cst(type);
    const unsigned char pattern_byte = 0xfe;
    unsigned char bytes[MAX_BITSIZE_MODE_ANY_MODE / BITS_PER_UNIT];
    memset(bytes, pattern_byte, sizeof bytes);
    return native_interpret_expr(type, bytes, sizeof bytes);
}

void spell(tree name)
{
    if (!is_automatic_value(name) || !is_plain_scalar(TREE_TYPE(name)) ||
        SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
        return;
    tree constant = constant_of(name);
    auto_vec<use_operand_p> merged;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, name)
        if (constant && merges_one_constant(USE_STMT(use), name))
            merged.safe_push(use);
    for (use_operand_p each : merged)
        SET_USE(each, constant);
}

void reveal(tree name)
{
    tree value = hidden_by(name);
    if (!value || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
        return;
    /* GCC may have rebuilt the copy since. */
    gimple_set_no_warning(SSA_NAME_DEF_STMT(name), true);
    imm_use_iterator users;
    gimple *user;
    FOR_EACH_IMM_USE_STMT (user, users, name) {
        if (merges_one_constant(user, name))
            continue;
        use_operand_p use;
        FOR_EACH_IMM_USE_ON_STMT (use, users)
            SET_USE(use, value);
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

void reveal_for_link(function *fun)
{
    if (flag_generate_lto)
        reveal_automatic_values(fun);
}

void spell_automatic_values(function *fun)
{
    if (initializes_variables())
        for_each_name(fun, spell);
}
