#include "plugin/warnings/bounds/blind-spots.h"

#include "plugin/warnings/bounds/bridge.h"
#include "plugin/warnings/walks.h"

namespace
{

/* Definitions that are followed for one statement. */
enum { MAX_STEPS = 32 };

bool is_table(tree object)
{
    if (!VAR_P(object))
        return TREE_CODE(object) == STRING_CST;
    return TREE_READONLY(object) ||
           (!is_global_var(object) && TREE_CODE(TREE_TYPE(object)) == ARRAY_TYPE);
}

bool is_searched(const gassign *step)
{
    switch (gimple_assign_rhs_code(step)) {
    CASE_CONVERT:
        return TYPE_PRECISION(TREE_TYPE(gimple_assign_rhs1(step))) > 1;
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
    case NEGATE_EXPR:
    case BIT_NOT_EXPR:
    case MULT_EXPR:
    case TRUNC_DIV_EXPR:
    case EXACT_DIV_EXPR:
    case TRUNC_MOD_EXPR:
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
    case BIT_AND_EXPR:
    case MIN_EXPR:
    case MAX_EXPR:
        return true;
    default:
        return gimple_assign_single_p(step);
    }
}

class blind_spot_finder
{
  public:
    /* VALUE is a name, a constant, an address or a reference.  IS_READ says that what it names or
       points at is loaded or measured on the way to the statement. */
    bool finds_in(tree value, bool is_read)
    {
        if (TREE_CODE(value) == SSA_NAME)
            return finds_behind(value, is_read);
        if (TREE_CODE(value) == ADDR_EXPR)
            value = TREE_OPERAND(value, 0);
        for (; handled_component_p(value); value = TREE_OPERAND(value, 0))
            if (TREE_CODE(value) == ARRAY_REF && finds_in(TREE_OPERAND(value, 1), false))
                return true;
        return TREE_CODE(value) == MEM_REF ? finds_in(TREE_OPERAND(value, 0), is_read)
                                           : is_read && is_table(value);
    }

  private:
    bool finds_behind(tree name, bool is_read)
    {
        if (seen.length() == MAX_STEPS || seen.contains(name))
            return false;
        seen.quick_push(name);
        const gimple *step = definition_of(name);
        if (const gphi *join = dyn_cast<const gphi *>(step)) {
            const unsigned count = gimple_phi_num_args(join);
            for (unsigned i = 0; i < count; i++)
                if (count > BOUNDS_MAX_EDGES || finds_in(gimple_phi_arg_def(join, i), is_read))
                    return true;
            return false;
        }
        const bool is_builtin = gimple_call_builtin_p(step, BUILT_IN_NORMAL);
        if (is_builtin ? !gimple_vuse(step)
                       : is_gimple_assign(step) && !is_searched(as_a<const gassign *>(step)))
            return true;
        for (unsigned i = 1; (is_builtin || is_gimple_assign(step)) && i < gimple_num_ops(step);
             i++)
            if (gimple_op(step, i) && finds_in(gimple_op(step, i), is_read || gimple_vuse(step)))
                return true;
        return false;
    }

    auto_vec<tree, MAX_STEPS> seen;
};

} // namespace

bool has_blind_spot(const gimple *statement)
{
    blind_spot_finder finder;
    for (unsigned i = 0; i < gimple_num_ops(statement); i++) {
        tree operand = gimple_op(statement, i);
        const bool is_name = operand && TREE_CODE(operand) == SSA_NAME;
        /* The value that is loaded or stored does not say where. */
        if (!operand || (is_name && !(i && is_gimple_call(statement))))
            continue;
        if (finder.finds_in(operand, is_name && POINTER_TYPE_P(TREE_TYPE(operand))))
            return true;
    }
    return false;
}
