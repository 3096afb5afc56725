/* Proves that a load cannot fault: it reads within a C++ reference or `this`, or repeats an earlier
   load, and nothing has been freed in between. */
#include "plugin/read/readable.h"

#include "plugin/read/places.h"

#include "tree-dfa.h"

namespace
{

/* The most virtual operands visited on the walk back to the function's entry. */
enum { MAX_STATES = 64 };

/* The size of the object that POINTER refers to on entry, if it is a reference or `this`. */
tree referent_size(function *fun, tree pointer)
{
    tree parameter = SSA_NAME_IS_DEFAULT_DEF(pointer) ? SSA_NAME_VAR(pointer) : NULL_TREE;
    if (!parameter || TREE_CODE(parameter) != PARM_DECL)
        return NULL_TREE;
    tree type = TREE_TYPE(parameter);
    const bool is_this = TREE_CODE(TREE_TYPE(fun->decl)) == METHOD_TYPE &&
                         parameter == DECL_ARGUMENTS(fun->decl) &&
                         DECL_ORIGIN(parameter) == DECL_ARGUMENTS(DECL_ORIGIN(fun->decl));
    if ((TREE_CODE(type) != REFERENCE_TYPE && !is_this) || !POINTER_TYPE_P(type) ||
        TREE_CODE(TREE_TYPE(type)) != RECORD_TYPE)
        return NULL_TREE;
    return TYPE_SIZE(TREE_TYPE(type));
}

bool only_allocates(const gimple *call)
{
    tree callee = gimple_call_fndecl(call);
    return callee && DECL_IS_REPLACEABLE_OPERATOR_NEW_P(callee);
}

bool may_free(gimple *statement)
{
    return gimple_code(statement) == GIMPLE_ASM ||
           (is_gimple_call(statement) &&
            !(nonfreeing_call_p(statement) && nonbarrier_call_p(statement)) &&
            !gimple_call_internal_p(statement, IFN_UBSAN_BOUNDS) && !only_allocates(statement));
}

/* Whether MATTERS is false for every write between the virtual operand FIRST, or the entry if that
   is null, and LOAD. */
template <typename Test> bool none_before(const gimple *load, Test matters, tree first = NULL_TREE)
{
    auto_vec<tree, MAX_STATES> states;
    states.quick_push(gimple_vuse(load));
    auto visit = [&](tree state) {
        if (!states.contains(state))
            states.safe_push(state);
    };
    for (unsigned next = 0; next < states.length(); next++) {
        if (states[next] == first)
            continue;
        gimple *source = SSA_NAME_DEF_STMT(states[next]);
        if (states.length() > MAX_STATES || matters(source) ||
            (gimple_code(source) == GIMPLE_PHI && gimple_phi_num_args(source) > MAX_STATES))
            return false;
        if (gphi *join = dyn_cast<gphi *>(source))
            for (unsigned i = 0; i < gimple_phi_num_args(join); i++)
                visit(gimple_phi_arg_def(join, i));
        else if (!gimple_nop_p(source))
            visit(gimple_vuse(source));
    }
    return true;
}

} // namespace

bool may_be_invalid(const ir_node *load)
{
    tree place = reference_of(load), type = TREE_TYPE(place);
    const bool is_masked =
        TREE_CODE(place) == COMPONENT_REF && DECL_BIT_FIELD(TREE_OPERAND(place, 1));
    return INTEGRAL_TYPE_P(type) && !type_has_mode_precision_p(type) && !is_masked;
}

bool can_load_early(const ir_node *load)
{
    const function_view &view = view_of(load->block);
    gimple *statement = gcc_statement(load);
    if (!view.null_is_invalid || view.ir.survives_faults ||
        view.fun->can_throw_non_call_exceptions ||
        (flag_sanitize & (SANITIZE_THREAD | SANITIZE_ALIGNMENT)) ||
        !bb_loop_depth(gimple_bb(statement)) || gimple_has_volatile_ops(statement) ||
        may_be_invalid(load))
        return false;
    HOST_WIDE_INT offset, size;
    bool is_reversed;
    tree base = get_ref_base_and_extent_hwi(reference_of(load), &offset, &size, &is_reversed);
    if (!base || TREE_CODE(base) != MEM_REF || TREE_THIS_NOTRAP(base) ||
        TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME)
        return false;
    tree object_size = referent_size(view.fun, TREE_OPERAND(base, 0));
    if (!object_size || TREE_CODE(object_size) != INTEGER_CST)
        return false;
    const poly_offset_int start = mem_ref_offset(base) * BITS_PER_UNIT + offset;
    return known_ge(start, 0) && known_le(start + size, wi::to_offset(object_size)) &&
           none_before(statement, may_free);
}

bool was_loaded_before(const ir_node *load, basic_block header)
{
    tree base = get_base_address(reference_of(load));
    if (!base || TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME)
        return false;
    imm_use_iterator uses;
    use_operand_p use;
    unsigned seen = 0;
    bool found = false;
    FOR_EACH_IMM_USE_FAST (use, uses, TREE_OPERAND(base, 0)) {
        gimple *user = USE_STMT(use);
        if (!is_gimple_debug(user) && ++seen > MAX_STATES)
            return false;
        found = found || (gimple_assign_load_p(user) && gimple_bb(user) != header &&
                          dominated_by_p(CDI_DOMINATORS, header, gimple_bb(user)) &&
                          !stmt_ends_bb_p(user) && gimple_vuse(user) &&
                          operand_equal_p(gimple_assign_rhs1(user), reference_of(load), 0) &&
                          none_before(gcc_statement(load), may_free, gimple_vuse(user)));
    }
    return found;
}

void mark_as_readable(gimple *load)
{
    tree place = gimple_assign_rhs1(load);
    auto writes_in_loop = [&](gimple *writer) {
        return gimple_vdef(writer) && bb_loop_depth(gimple_bb(writer)) &&
               stmt_may_clobber_ref_p(writer, place);
    };
    /* With -fallow-store-data-races, store motion takes a reference that cannot trap to be
       writable, and may store to it where the loop does not. */
    if (!flag_store_data_races || none_before(load, writes_in_loop))
        TREE_THIS_NOTRAP(get_base_address(place)) = true;
}
