/* Proves that a load cannot fault: it reads within a C++ reference or `this`, or repeats an earlier
   load, and nothing has been freed in between. */
#include "plugin/read/readable.h"

#include "plugin/read/places.h"

#include "tree-dfa.h"

namespace
{

/* The most virtual operands visited on the walk back to the function's entry, and the most uses of
   a pointer that are searched for an earlier load. */
enum { MAX_STATES = 64, MAX_USES = 256 };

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

/* The reference or `this` within whose object PLACE lies, or null. */
tree referent_of(function *fun, tree place)
{
    HOST_WIDE_INT offset, size;
    bool is_reversed;
    tree base = get_ref_base_and_extent_hwi(place, &offset, &size, &is_reversed);
    if (!base || TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME)
        return NULL_TREE;
    tree object_size = referent_size(fun, TREE_OPERAND(base, 0));
    if (!object_size || TREE_CODE(object_size) != INTEGER_CST)
        return NULL_TREE;
    const poly_offset_int start = mem_ref_offset(base) * BITS_PER_UNIT + offset;
    return known_ge(start, 0) && known_le(start + size, wi::to_offset(object_size))
               ? TREE_OPERAND(base, 0)
               : NULL_TREE;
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

tree enclosing_referent(const ir_node *load)
{
    const function_view &view = view_of(load->block);
    if (view.ir.survives_faults || view.fun->can_throw_non_call_exceptions ||
        (flag_sanitize & (SANITIZE_THREAD | SANITIZE_ALIGNMENT)) ||
        gimple_has_volatile_ops(gcc_statement(load)) || may_be_invalid(load))
        return NULL_TREE;
    return referent_of(view.fun, reference_of(load));
}

bool can_load_early(const ir_node *load)
{
    gimple *statement = gcc_statement(load);
    return view_of(load->block).null_is_invalid && bb_loop_depth(gimple_bb(statement)) &&
           enclosing_referent(load) && !TREE_THIS_NOTRAP(get_base_address(reference_of(load))) &&
           none_before(statement, may_free);
}

bool was_loaded_before(const ir_node *load, basic_block header)
{
    tree place = reference_of(load), base = get_base_address(place);
    if (!base || TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME)
        return false;
    const bool is_in_referent = enclosing_referent(load);
    imm_use_iterator uses;
    use_operand_p use;
    unsigned seen = 0, walks = 0;
    FOR_EACH_IMM_USE_FAST (use, uses, TREE_OPERAND(base, 0)) {
        gimple *user = USE_STMT(use);
        if (!is_gimple_debug(user) && ++seen > MAX_USES)
            return false;
        if (!gimple_assign_load_p(user) || gimple_bb(user) == header || !gimple_vuse(user) ||
            !dominated_by_p(CDI_DOMINATORS, header, gimple_bb(user)) || stmt_ends_bb_p(user))
            continue;
        tree earlier = gimple_assign_rhs1(user);
        if ((operand_equal_p(earlier, place, 0) ||
             (is_in_referent && referent_of(cfun, earlier))) &&
            ++walks <= MAX_STATES && none_before(gcc_statement(load), may_free, gimple_vuse(user)))
            return true;
    }
    return false;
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
