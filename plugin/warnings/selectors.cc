#include "plugin/warnings/selectors.h"

#include "plugin/read/places.h"
#include "plugin/warnings/states.h"
#include "plugin/warnings/text.h"
#include "plugin/warnings/writes.h"

namespace
{

/* Calls within one another's arguments, and writes passed on the way back to a value. */
enum { MAX_NESTING = 4, MAX_WRITES = 24, MAX_USES = 24 };

bool calls_standard(const gimple *call, const char *name, unsigned arity)
{
    tree callee = is_gimple_call(call) ? gimple_call_fndecl(call) : NULL_TREE;
    tree scope = callee && DECL_NAME(callee) ? DECL_CONTEXT(callee) : NULL_TREE;
    if (!scope || TREE_CODE(scope) != NAMESPACE_DECL || !DECL_NAME(scope) ||
        !id_equal(DECL_NAME(scope), "std") || gimple_call_num_args(call) != arity)
        return false;
    /* The name may have gained its template arguments. */
    const char *own = IDENTIFIER_POINTER(DECL_NAME(callee));
    return strcspn(own, "<") == strlen(name) && startswith(own, name);
}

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

const ir_selection *keep(function_view &view, const ir_selection &selection)
{
    return &(*ARENA_NEW(ir_arena(&view.ir), ir_selection, 1) = selection);
}

const ir_selection *selected_by(function_view &view, tree pointer, unsigned depth);

const ir_selection *argument_of(function_view &view, gimple *call, unsigned index, unsigned depth)
{
    tree pointer = gimple_call_arg(call, index);
    if (TREE_CODE(pointer) == SSA_NAME && gimple_assign_single_p(SSA_NAME_DEF_STMT(pointer)))
        pointer = gimple_assign_rhs1(SSA_NAME_DEF_STMT(pointer));
    if (TREE_CODE(pointer) != ADDR_EXPR)
        return selected_by(view, pointer, depth - 1);
    tree value = value_before(view, call, TREE_OPERAND(pointer, 0));
    ir_node *node = value && value != error_mark_node ? view.node_for(value) : nullptr;
    return node ? keep(view, {node, OP_CONVERT, {}}) : nullptr;
}

const ir_selection *selected_by(function_view &view, tree pointer, unsigned depth)
{
    if (!depth || TREE_CODE(pointer) != SSA_NAME)
        return nullptr;
    pointer = repeats_in(view).first_of(pointer);
    gimple *call = SSA_NAME_DEF_STMT(pointer);
    const bool is_least = calls_standard(call, "min", 2), clamps = calls_standard(call, "clamp", 3);
    if (!is_least && !clamps && !calls_standard(call, "max", 2))
        return nullptr;
    const ir_selection *first =
        keep(view, {nullptr,
                    is_least ? OP_MIN : OP_MAX,
                    {argument_of(view, call, 0, depth), argument_of(view, call, 1, depth)}});
    return clamps ? keep(view, {nullptr, OP_MIN, {first, argument_of(view, call, 2, depth)}})
                  : first;
}

} // namespace

const ir_selection *selection_at(const ir_node *load)
{
    tree ref = reference_of(load);
    if (TREE_CODE(ref) != MEM_REF || !integer_zerop(TREE_OPERAND(ref, 1)))
        return nullptr;
    return selected_by(view_of(load->block), TREE_OPERAND(ref, 0), MAX_NESTING);
}
