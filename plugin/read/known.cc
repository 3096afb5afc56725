#include "plugin/read/known.h"

#include "builtins.h"

namespace
{

range if_informative(range values)
{
    /* Facts that contradict each other are about dead code, and may be stale. */
    return range_is_varying(values) || range_is_empty(values) ? nullptr : values;
}

range not_negative(const range_type *type)
{
    if (type->kind == TYPE_FLOAT)
        return frange_between(type, 0, __builtin_inf(), true);
    return irange_between(type, 0, type->max);
}

range string_lengths(const range_type *type)
{
    /* The string and its terminator fit in an object smaller than PTRDIFF_MAX. */
    return irange_between(type, 0,
                          tree_to_num(type_arena(type), TYPE_MAX_VALUE(ptrdiff_type_node)) - 2);
}

void publish_pointer(tree name, range values)
{
    if (!irange_contains(values, 0))
        set_ptr_nonnull(name);
    if (!values->has_bits || values->bits.unknown == 0)
        return;
    /* GCC multiplies the alignment by the bits in a byte, within an unsigned. */
    const unsigned largest_logarithm = 28;
    const unsigned alignment = 1U << MIN(num_ctz(values->bits.unknown), largest_logarithm);
    const ptr_info_def *recorded = SSA_NAME_PTR_INFO(name);
    if (alignment > 1 && (!recorded || recorded->align < alignment))
        set_ptr_info_alignment(get_ptr_info(name), alignment,
                               unsigned(values->bits.ones) & (alignment - 1));
}

/* BOUND if TYPE has that value, and otherwise LIMIT. */
REAL_VALUE_TYPE exact_bound(tree type, double bound, double limit)
{
    const REAL_VALUE_TYPE real = double_to_real(bound);
    return exact_real_truncate(TYPE_MODE(type), &real) ? real : double_to_real(limit);
}

void publish_reals(tree name, range values)
{
    if (!values->count || values->type->format.excess_precision)
        return;
    store_reals(name, exact_bound(TREE_TYPE(name), values->real.low, -__builtin_inf()),
                exact_bound(TREE_TYPE(name), values->real.high, __builtin_inf()),
                values->maybe_nan);
}

} // namespace

range recorded_range(function_view &view, tree name, const range_type *type)
{
    if (type->kind == TYPE_POINTER) {
        /* Points-to analysis leaves the flag set, so only a proof has cleared it. */
        const ptr_info_def *recorded = SSA_NAME_PTR_INFO(name);
        return if_informative(
            view.pointers(type, !recorded->pt.null, recorded->align, recorded->misalign));
    }
    /* GCC's ranges take it that no shift or conversion is undefined. */
    if (view.ir.survives_faults || (type->kind == TYPE_FLOAT && type->format.excess_precision))
        return nullptr;
    return if_informative(stored_range(name, type));
}

range known_of_parameter(function_view &view, tree name, const range_type *type)
{
    range recorded = known_of_name(view, name, type);
    tree variable = SSA_NAME_VAR(name);
    if (type->kind != TYPE_POINTER || !view.null_is_invalid || TREE_CODE(variable) != PARM_DECL ||
        !nonnull_arg_p(variable))
        return recorded;
    return recorded ? range_intersect(recorded, type->nonzero) : type->nonzero;
}

range known_of_address(function_view &view, tree address, const range_type *type)
{
    unsigned alignment;
    unsigned HOST_WIDE_INT offset;
    get_pointer_alignment_1(address, &alignment, &offset);
    bool assumes_no_overflow = false;
    return view.pointers(type, tree_single_nonzero_warnv_p(address, &assumes_no_overflow),
                         alignment / BITS_PER_UNIT, offset / BITS_PER_UNIT);
}

range known_of_result(const function_view &view, gcall *call, combined_fn callee,
                      const range_type *type)
{
    if (type->kind == TYPE_POINTER) {
        const bool is_nonnull = gimple_call_nonnull_result_p(call) || gimple_call_nonnull_arg(call);
        return view.null_is_invalid && is_nonnull ? type->nonzero : nullptr;
    }
    if (callee == CFN_BUILT_IN_STRLEN)
        return string_lengths(type);
    bool assumes_no_overflow = false;
    if (callee != CFN_LAST && gimple_stmt_nonnegative_warnv_p(call, &assumes_no_overflow))
        return not_negative(type);
    return nullptr;
}

void add_known(ir_node *name, range values)
{
    if (values)
        name->known = if_informative(name->known ? range_intersect(name->known, values) : values);
}

void publish_result(ir_function *function, range values)
{
    function_view &view = view_of(function->entry);
    const range_type *type = view.type_for(TREE_TYPE(TREE_TYPE(view.fun->decl)));
    if (flag_ipa_vrp && type == values->type &&
        (type->kind == TYPE_INTEGER || (type->kind == TYPE_POINTER && !irange_contains(values, 0))))
        store_result(values);
}

void publish_range(ir_node *name, range values)
{
    if (values == ir_known(name))
        return;
    if (values->type->kind == TYPE_POINTER)
        publish_pointer(gcc_value(name), values);
    else if (values->type->kind == TYPE_FLOAT)
        publish_reals(gcc_value(name), values);
    else
        store_integers(gcc_value(name), values);
}
