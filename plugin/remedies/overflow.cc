#include "plugin/remedies/overflow.h"

namespace
{

/* By version.  GCC reuses the version of a name that it deletes only in a later pass. */
auto_vec<bool> is_old;
int old_loop_count;

bool is_new_result(tree value)
{
    if (TREE_CODE(value) != SSA_NAME || !is_gimple_assign(SSA_NAME_DEF_STMT(value)))
        return false;
    return SSA_NAME_VERSION(value) >= is_old.length() || !is_old[SSA_NAME_VERSION(value)];
}

bool may_overflow(const gassign *statement)
{
    const tree_code code = gimple_assign_rhs_code(statement);
    tree type = TREE_TYPE(gimple_assign_lhs(statement));
    return (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR || code == NEGATE_EXPR) &&
           TREE_CODE(type) == INTEGER_TYPE && TYPE_OVERFLOW_UNDEFINED(type);
}

/* The last step of a new computation defines an old name. */
bool has_new_name(const gassign *statement)
{
    for (unsigned i = 0; i < gimple_num_ops(statement); i++)
        if (is_new_result(gimple_op(statement, i)))
            return true;
    return false;
}

void make_unsigned(gassign *statement)
{
    tree type = unsigned_type_for(TREE_TYPE(gimple_assign_lhs(statement)));
    gimple_seq steps = nullptr;
    const auto append = [&](tree_code code, tree first, tree second) {
        gassign *step = gimple_build_assign(make_ssa_name(type), code, first, second);
        gimple_set_location(step, gimple_location(statement));
        gimple_seq_add_stmt(&steps, step);
        return gimple_assign_lhs(step);
    };
    tree operands[2] = {};
    for (unsigned i = 1; i < gimple_num_ops(statement); i++) {
        tree operand = gimple_op(statement, i);
        operands[i - 1] = TREE_CODE(operand) == INTEGER_CST ? fold_convert(type, operand)
                                                            : append(NOP_EXPR, operand, NULL_TREE);
    }
    tree result = append(gimple_assign_rhs_code(statement), operands[0], operands[1]);
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    gsi_insert_seq_before(&at, steps, GSI_SAME_STMT);
    gimple_assign_set_rhs_with_ops(&at, NOP_EXPR, result);
    update_stmt(gsi_stmt(at));
}

/* Leaves out the loops whose number is LOOP_LIMIT or more. */
void wrap_new_statements(function *fun, int loop_limit)
{
    auto_vec<gassign *> found;
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME (version, name, fun) {
        gassign *statement = safe_dyn_cast<gassign *>(SSA_NAME_DEF_STMT(name));
        if (statement && gimple_bb(statement) && gimple_assign_lhs(statement) == name &&
            may_overflow(statement) && has_new_name(statement) &&
            gimple_bb(statement)->loop_father->num < loop_limit)
            found.safe_push(statement);
    }
    for (gassign *statement : found)
        make_unsigned(statement);
}

} // namespace

void wrap_arithmetic_in(basic_block block)
{
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        gassign *statement = dyn_cast<gassign *>(gsi_stmt(at));
        if (statement && may_overflow(statement))
            make_unsigned(statement);
    }
}

void wrap_tiny_products(function *fun)
{
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME (version, name, fun) {
        tree type = TREE_TYPE(name);
        if (!INTEGRAL_TYPE_P(type) || TYPE_PRECISION(type) > 2 || !TYPE_OVERFLOW_UNDEFINED(type))
            continue;
        gassign *statement = safe_dyn_cast<gassign *>(SSA_NAME_DEF_STMT(name));
        if (statement && gimple_bb(statement) && gimple_assign_rhs_code(statement) == MULT_EXPR)
            make_unsigned(statement);
    }
}

void note_old_names(function *fun)
{
    old_loop_count = number_of_loops(fun);
    is_old.truncate(0);
    is_old.reserve(SSANAMES(fun)->length());
    for (tree name : SSANAMES(fun))
        is_old.quick_push(name != NULL_TREE);
}

void wrap_new_arithmetic(function *fun)
{
    wrap_new_statements(fun, INT_MAX);
}

void wrap_outside_new_loops(function *fun)
{
    wrap_new_statements(fun, old_loop_count);
}
