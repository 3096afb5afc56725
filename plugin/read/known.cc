#include "plugin/read/known.h"

#include "plugin/read/survey.h"

#include "builtins.h"
#include "calls.h"
#include "tree-dfa.h"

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

bool is_said_nonnegative(gimple *statement)
{
    bool assumes_no_overflow = false;
    return gimple_stmt_nonnegative_warnv_p(statement, &assumes_no_overflow);
}

bool has_misjudged_conversion(function *fun)
{
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME (version, name, fun) {
        gimple *definition = SSA_NAME_DEF_STMT(name);
        if (definition && gimple_bb(definition) && converts_real_to_signed(definition) &&
            is_said_nonnegative(definition))
            return true;
    }
    return false;
}

bool has_range_from_callers(function *fun)
{
    for (tree parameter = DECL_ARGUMENTS(fun->decl); parameter; parameter = DECL_CHAIN(parameter)) {
        tree name =
            INTEGRAL_TYPE_P(TREE_TYPE(parameter)) ? ssa_default_def(fun, parameter) : nullptr;
        if (name && SSA_NAME_RANGE_INFO(name))
            return true;
    }
    return false;
}

/* GCC's range of any name may rest on the sign of such a conversion, here or in a caller. */
bool has_doubtful_records(function_view &view)
{
    if (view.doubts_records == TRUTH_UNKNOWN) {
        const bool doubts = has_misjudged_conversion(view.fun) ||
                            (unit_misjudges_conversion() && has_range_from_callers(view.fun));
        view.doubts_records = doubts ? TRUTH_TRUE : TRUTH_FALSE;
    }
    return view.doubts_records == TRUTH_TRUE;
}

} // namespace

void survey_conversions(function *fun)
{
    if (active_sanitizers() && has_misjudged_conversion(fun))
        note_misjudged_conversion();
}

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
    if (view.ir.expects_overflow || (!view.is_never_edited && has_doubtful_records(view)))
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
    /* GCC's range of a result assumes the same of the callee as those of names do. */
    const bool is_trusted =
        !view.ir.survives_faults && !view.ir.expects_overflow && !unit_misjudges_conversion();
    if (callee == CFN_LAST && flag_ipa_vrp && is_trusted && !view.takes_frame_address &&
        !gimple_call_must_tail_p(call))
        if (range recorded = if_informative(stored_result(call, type)))
            return recorded;
    if (type->kind == TYPE_POINTER) {
        const bool is_nonnull = gimple_call_nonnull_result_p(call) || gimple_call_nonnull_arg(call);
        return view.null_is_invalid && is_nonnull ? type->nonzero : nullptr;
    }
    if (callee == CFN_BUILT_IN_STRLEN)
        return string_lengths(type);
    if (callee != CFN_LAST && !converts_real_to_signed(call) && is_said_nonnegative(call))
        return not_negative(type);
    return nullptr;
}

void add_known(ir_node *name, range values)
{
    if (values)
        name->known = if_informative(name->known ? range_intersect(name->known, values) : values);
}
