#include "plugin/read/known.h"

#include "builtins.h"
#include "calls.h"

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

/* GCC 12 warns of such a call only after the last RVRP, which must therefore leave it in. */
bool measures_nonstring(const gimple *statement)
{
    return statement && gimple_call_builtin_p(statement, BUILT_IN_STRLEN) &&
           get_attr_nonstring_decl(gimple_call_arg(statement, 0));
}

} // namespace

range recorded_range(function_view &view, tree name, const range_type *type)
{
    if (type->kind == TYPE_POINTER) {
        /* Points-to analysis always leaves pt.null set, so only a proof of non-null has cleared
           it. */
        const ptr_info_def *recorded = SSA_NAME_PTR_INFO(name);
        const bool is_nonnull = !recorded->pt.null && !may_end_walk(view, SSA_NAME_DEF_STMT(name));
        return if_informative(view.pointers(type, is_nonnull, recorded->align, recorded->misalign));
    }
    /* GCC's ranges assume that no shift or conversion is undefined, and no excess precision. */
    if (view.ir.survives_faults || (type->kind == TYPE_FLOAT && type->format.excess_precision))
        return nullptr;
    range recorded = if_informative(stored_range(name, type));
    const bool is_constant = recorded && type->kind == TYPE_INTEGER && irange_is_constant(recorded);
    return is_constant && measures_nonstring(SSA_NAME_DEF_STMT(name)) ? nullptr : recorded;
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
    if (callee == CFN_LAST && flag_ipa_vrp && !view.takes_frame_address &&
        !gimple_call_must_tail_p(call))
        if (range recorded = if_informative(stored_result(call, type)))
            return recorded;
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
