#include "plugin/remedies/equal-values.h"

#include "plugin/compat.h"

#include "cfganal.h"

namespace
{

/* Gives the same number to names that are computed alike, whatever is stored between two loads. */
class value_numbers
{
  public:
    explicit value_numbers(function *fun)
    {
        numbers.safe_grow_cleared(vec_safe_length(SSANAMES(fun)));
    }

    /* STATEMENT defines NAME, and comes after the definitions of its operands. */
    hashval_t add(gimple *statement, tree name)
    {
        inchash::hash state;
        if (const gcall *call = dyn_cast<gcall *>(statement)) {
            state.add_int(gimple_call_internal_p(call) ? hashval_t(gimple_call_internal_fn(call))
                                                       : number_of(gimple_call_fn(call)));
            for (unsigned i = 0; i < gimple_call_num_args(call); i++)
                state.add_int(number_of(gimple_call_arg(call, i)));
        } else {
            const tree_code code = gimple_assign_rhs_code(statement);
            hashval_t operands = 0;
            for (unsigned i = 1; i < gimple_num_ops(statement); i++)
                operands = operands * (commutative_tree_code(code) ? 1 : 31) +
                           number_of(gimple_op(statement, i));
            state.add_int(CONVERT_EXPR_CODE_P(code) ? NOP_EXPR : code);
            state.add_int(operands);
        }
        state.add_int(TYPE_MODE(TREE_TYPE(name)));
        state.add_int(TYPE_UNSIGNED(TREE_TYPE(name)));
        return numbers[SSA_NAME_VERSION(name)] = state.end();
    }

  private:
    hashval_t number_of(tree value) const
    {
        if (TREE_CODE(value) == SSA_NAME) {
            const unsigned version = SSA_NAME_VERSION(value);
            return numbers[version] ? numbers[version] : iterative_hash_hashval_t(version, 0);
        }
        if (!EXPR_P(value))
            return iterative_hash_expr(value, 0);
        hashval_t number = TREE_CODE(value);
        for (int i = 0; i < TREE_OPERAND_LENGTH(value); i++)
            if (TREE_OPERAND(value, i))
                number = iterative_hash_hashval_t(number_of(TREE_OPERAND(value, i)), number);
        return number;
    }

    auto_vec<hashval_t> numbers;
};

/* The name that STATEMENT defines, if another statement may compute the same value. */
tree repeatable_result(gimple *statement)
{
    tree name = gimple_get_lhs(statement);
    return name && TREE_CODE(name) == SSA_NAME && !gimple_vdef(statement) &&
                   !gimple_has_volatile_ops(statement)
               ? name
               : NULL_TREE;
}

hashval_t hash_range_of(tree name, function *fun)
{
    inchash::hash state;
    if (SSA_NAME_RANGE_INFO(name))
        hash_stored_range(name, fun, state);
    return state.end();
}

} // namespace

void forget_equal_values(function *fun)
{
    struct computed {
        tree name;
        /* The index of the first that is computed alike. */
        unsigned first;
        bool ranges_differ;
    };
    auto_vec<computed> found;
    hash_map<int_hash<int64_t, -1, -2>, unsigned> first_with;
    value_numbers numbers(fun);
    auto_vec<int> order;
    order.safe_grow(n_basic_blocks_for_fn(fun));
    order.truncate(pre_and_rev_post_order_compute_fn(fun, nullptr, order.address(), false));
    for (int index : order) {
        basic_block block = BASIC_BLOCK_FOR_FN(fun, index);
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            tree name = repeatable_result(gsi_stmt(at));
            const hashval_t number = name ? numbers.add(gsi_stmt(at), name) : 0;
            if (!name || !INTEGRAL_TYPE_P(TREE_TYPE(name)))
                continue;
            bool is_repeat;
            unsigned &first = first_with.get_or_insert(number, &is_repeat);
            if (!is_repeat)
                first = found.length();
            else if (hash_range_of(name, fun) != hash_range_of(found[first].name, fun))
                found[first].ranges_differ = true;
            found.safe_push({name, first, false});
        }
    }
    for (const computed &each : found)
        if (found[each.first].ranges_differ)
            reset_flow_sensitive_info(each.name);
}
