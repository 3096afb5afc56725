#include "plugin/warnings/repeats.h"

#include "plugin/warnings/bodies.h"
#include "plugin/warnings/walks.h"
#include "plugin/warnings/writes.h"

namespace
{

/* Definitions followed in a row, uses of one name, writes passed, and statements passed. */
enum { MAX_DEPTH = 12, MAX_USES = 24, MAX_WRITES = 12, MAX_STATEMENTS = 200 };

bool runs_before(gimple *earlier, gimple *later)
{
    if (gimple_bb(earlier) != gimple_bb(later))
        return dominated_by_p(CDI_DOMINATORS, gimple_bb(later), gimple_bb(earlier));
    gimple_stmt_iterator at = gsi_for_stmt(later);
    for (unsigned i = 0; i < MAX_STATEMENTS && !gsi_end_p(at); i++) {
        gsi_prev_nondebug(&at);
        if (gsi_stmt(at) == earlier)
            return true;
    }
    return false;
}

bool defines_plain_name(gimple *statement)
{
    tree result = gimple_get_lhs(statement);
    return result && TREE_CODE(result) == SSA_NAME && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(result) &&
           !stmt_ends_bb_p(statement);
}

bool is_plain_definition(gimple *statement)
{
    return is_gimple_assign(statement) && !gimple_has_volatile_ops(statement) &&
           defines_plain_name(statement);
}

/* A call that might be to a getter. */
bool is_plain_call(gimple *statement)
{
    return body_called_by(statement) && defines_plain_name(statement);
}

} // namespace

bool repeat_finder::are_same(tree a, tree b)
{
    if (!a || !b || TREE_CODE(a) != TREE_CODE(b))
        return a == b;
    switch (TREE_CODE(a)) {
    case SSA_NAME:
        return a == b || first_of(a) == first_of(b);
    case MEM_REF:
    case ARRAY_REF:
    case COMPONENT_REF:
        return types_compatible_p(TREE_TYPE(a), TREE_TYPE(b)) &&
               are_same(TREE_OPERAND(a, 1), TREE_OPERAND(b, 1)) &&
               are_same(TREE_OPERAND(a, 0), TREE_OPERAND(b, 0));
    case ADDR_EXPR:
        return are_same(TREE_OPERAND(a, 0), TREE_OPERAND(b, 0));
    default:
        return operand_equal_p(a, b, 0);
    }
}

bool repeat_finder::repeats(gassign *later, gimple *earlier)
{
    if (earlier == later || !is_plain_definition(earlier) ||
        gimple_assign_rhs_code(earlier) != gimple_assign_rhs_code(later) ||
        !types_compatible_p(TREE_TYPE(gimple_assign_lhs(earlier)),
                            TREE_TYPE(gimple_assign_lhs(later))) ||
        !runs_before(earlier, later))
        return false;
    for (unsigned i = 1; i < gimple_num_ops(later); i++)
        if (!are_same(gimple_op(earlier, i), gimple_op(later, i)))
            return false;
    return true;
}

tree repeat_finder::find_among_users(gassign *definition, tree used)
{
    /* Comparing may recurse into this function, and immediate-use walks cannot be nested. */
    auto_vec<gimple *, MAX_USES> users;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, used) {
        if (users.length() == MAX_USES)
            break;
        if (!is_gimple_debug(USE_STMT(use)))
            users.quick_push(USE_STMT(use));
    }
    for (gimple *user : users)
        if (repeats(definition, user))
            return gimple_assign_lhs(user);
    return NULL_TREE;
}

tree repeat_finder::find_earlier(gassign *definition)
{
    tree source = gimple_assign_rhs1(definition);
    if (gimple_assign_ssa_name_copy_p(definition))
        return source;
    if (!gimple_vuse(definition)) {
        ssa_op_iter operands;
        tree name;
        FOR_EACH_SSA_TREE_OPERAND (name, definition, operands, SSA_OP_USE) {
            tree found = find_among_users(definition, first_of(name));
            return found || first_of(name) == name ? found : find_among_users(definition, name);
        }
        return NULL_TREE;
    }
    for (tree state : states_before(definition, MAX_WRITES)) {
        if (tree found = find_among_users(definition, state))
            return found;
        gimple *writer = SSA_NAME_DEF_STMT(state);
        if (!gimple_vdef(writer) || is_expected_to_change(*this, writer, source))
            break;
    }
    return NULL_TREE;
}

bool repeat_finder::repeats_call(gcall *later, gimple *earlier)
{
    if (!is_plain_call(earlier) || gimple_call_fndecl(earlier) != gimple_call_fndecl(later) ||
        gimple_call_num_args(earlier) != gimple_call_num_args(later))
        return false;
    for (unsigned i = 0; i < gimple_call_num_args(later); i++)
        if (!are_same(gimple_call_arg(earlier, i), gimple_call_arg(later, i)))
            return false;
    return true;
}

tree repeat_finder::find_earlier_call(gcall *call)
{
    for (tree state : states_before(call, MAX_WRITES)) {
        gimple *writer = SSA_NAME_DEF_STMT(state);
        if (!only_computes(writer))
            break;
        if (repeats_call(call, writer))
            return gimple_call_lhs(writer);
    }
    return NULL_TREE;
}

tree repeat_finder::first_of(tree value)
{
    gimple *definition = definition_of(value);
    if (!definition || !(is_plain_definition(definition) || is_plain_call(definition)))
        return value;
    if (const tree *known = firsts.get(value))
        return *known;
    if (depth == MAX_DEPTH)
        return value;
    depth++;
    tree earlier = is_gimple_call(definition) ? find_earlier_call(as_a<gcall *>(definition))
                                              : find_earlier(as_a<gassign *>(definition));
    tree first = earlier ? first_of(earlier) : value;
    depth--;
    firsts.put(value, first);
    return first;
}
