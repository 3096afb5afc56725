#include "plugin/edit/publish.h"

#include "plugin/read/program.h"

namespace
{

void publish_pointer(tree name, range values)
{
    if (host_needs(WITHHOLD_POINTER_FACTS))
        return;
    if (!irange_contains(values, 0))
        set_ptr_nonnull(name);
    if (!values->has_bits || values->bits.unknown == 0)
        return;
    /* GCC computes the alignment in bits as an unsigned int, which must not overflow. */
    const unsigned largest_logarithm = 28;
    const unsigned alignment = 1U << MIN(num_ctz(values->bits.unknown), largest_logarithm);
    const ptr_info_def *recorded = SSA_NAME_PTR_INFO(name);
    if (alignment > 1 && (!recorded || recorded->align < alignment))
        set_ptr_info_alignment(get_ptr_info(name), alignment,
                               unsigned(values->bits.ones) & (alignment - 1));
}

/* GCC's ranges do not allow for excess precision. */
bool gcc_can_hold(range reals)
{
    return reals->count && !reals->type->format.excess_precision;
}

bool is_wide_index(tree name, range values)
{
    if (values->type->precision <= HOST_BITS_PER_WIDE_INT ||
        (num_le(HOST_WIDE_INT_MIN, irange_low(values)) &&
         num_le(irange_high(values), HOST_WIDE_INT_MAX)))
        return false;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, name) {
        const gimple *user = USE_STMT(use);
        if (gimple_vuse(user) ||
            (is_gimple_assign(user) && gimple_assign_rhs_code(user) == ADDR_EXPR))
            return true;
    }
    return false;
}

} // namespace

void publish_result(ir_function *function, range values)
{
    function_view &view = view_of(function->entry);
    const range_type *type = view.type_for(TREE_TYPE(TREE_TYPE(view.fun->decl)));
    if (!flag_ipa_vrp || has_hidden_entries(view.fun->decl) || !returns_plainly(view.fun) ||
        type != values->type)
        return;
    if (host_needs(WITHHOLD_CONSTANT_RESULTS) &&
        (range_is_empty(values) || range_is_one_number(values)))
        return;
    if (type->kind == TYPE_FLOAT ? gcc_can_hold(values)
                                 : type->kind == TYPE_INTEGER || !irange_contains(values, 0))
        store_result(values);
}

void publish_range(ir_node *name, range values)
{
    if (values->type->kind == TYPE_FLOAT && !gcc_can_hold(values))
        return;
    if (values->type->kind == TYPE_POINTER)
        publish_pointer(gcc_value(name), values);
    else if (values->type->kind == TYPE_FLOAT)
        store_reals(gcc_value(name), values);
    else if (!host_needs(WITHHOLD_WIDE_INDICES) || !is_wide_index(gcc_value(name), values))
        store_integers(gcc_value(name), values);
}
