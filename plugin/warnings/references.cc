#include "plugin/warnings/references.h"

#include "plugin/read/places.h"
#include "plugin/warnings/text.h"
#include "plugin/warnings/walks.h"
#include "plugin/warnings/writes.h"

namespace
{

/* Writes skipped in the walk back to a value, and uses looked at for one memory state. */
enum { MAX_WRITES = 24, MAX_USES = 24 };

tree loaded_in(function_view &view, tree state, tree ref, gimple *call)
{
    unsigned seen = 0;
    auto_vec<gimple *, MAX_USES> loads;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, state) {
        if (seen++ == MAX_USES)
            break;
        if (gimple_assign_load_p(USE_STMT(use)) &&
            dominated_by_p(CDI_DOMINATORS, gimple_bb(call), gimple_bb(USE_STMT(use))))
            loads.quick_push(USE_STMT(use));
    }
    for (gimple *load : loads)
        if (repeats_in(view).are_same(gimple_assign_rhs1(load), ref))
            return repeats_in(view).first_of(gimple_assign_lhs(load));
    return NULL_TREE;
}

/* The value that was last stored in REF or loaded from it before CALL, or null. */
tree value_before(function_view &view, gimple *call, tree ref)
{
    for (tree state : states_before(call, MAX_WRITES)) {
        if (tree loaded = loaded_in(view, state, ref, call))
            return loaded;
        gimple *writer = SSA_NAME_DEF_STMT(state);
        if (gimple_assign_single_p(writer) &&
            repeats_in(view).are_same(gimple_assign_lhs(writer), ref))
            return gimple_assign_rhs1(writer);
        if (!gimple_vdef(writer) || is_expected_to_change(repeats_in(view), writer, ref))
            break;
    }
    return VAR_P(ref) && TREE_READONLY(ref) ? DECL_INITIAL(ref) : NULL_TREE;
}

ir_reference standard_result(function_view &view, tree pointer)
{
    if (TREE_CODE(pointer) != SSA_NAME)
        return {};
    gcall *call = dyn_cast<gcall *>(SSA_NAME_DEF_STMT(repeats_in(view).first_of(pointer)));
    tree callee = call ? gimple_call_fndecl(call) : NULL_TREE;
    tree scope = callee && DECL_NAME(callee) ? DECL_CONTEXT(callee) : NULL_TREE;
    if (!scope || TREE_CODE(scope) != NAMESPACE_DECL || !DECL_NAME(scope) ||
        !id_equal(DECL_NAME(scope), "std"))
        return {};
    return {nullptr, IDENTIFIER_POINTER(DECL_NAME(callee)), gimple_call_num_args(call), call};
}

} // namespace

ir_reference reference_loaded(const ir_node *load)
{
    tree ref = reference_of(load);
    if (TREE_CODE(ref) != MEM_REF || !integer_zerop(TREE_OPERAND(ref, 1)))
        return {};
    return standard_result(view_of(load->block), TREE_OPERAND(ref, 0));
}

ir_reference reference_passed(ir_function *function, const ir_reference *result, unsigned argument)
{
    function_view &view = view_of(function->entry);
    gcall *call = static_cast<gcall *>(result->call);
    tree pointer = assigned_value(gimple_call_arg(call, argument));
    if (TREE_CODE(pointer) != ADDR_EXPR)
        return standard_result(view, pointer);
    tree value = value_before(view, call, TREE_OPERAND(pointer, 0));
    return {value && value != error_mark_node ? view.node_for(value) : nullptr, nullptr, 0,
            nullptr};
}
