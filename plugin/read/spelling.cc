#include "plugin/read/spelling.h"

namespace
{

/* The most pointers that a spelling goes through. */
enum { MAX_LOADS = 3 };

bool is_users(tree variable)
{
    return variable && DECL_P(variable) && DECL_NAME(variable) &&
           (!DECL_ARTIFICIAL(variable) || id_equal(DECL_NAME(variable), "this"));
}

/* A temporary stands for what it was loaded from. */
tree look_through(tree ref)
{
    if (TREE_CODE(ref) != SSA_NAME)
        return ref;
    if (is_users(SSA_NAME_VAR(ref)))
        return SSA_NAME_VAR(ref);
    const gimple *definition = SSA_NAME_DEF_STMT(ref);
    return gimple_assign_load_p(definition) ? gimple_assign_rhs1(definition) : ref;
}

void spell(pretty_printer *out, tree ref)
{
    ref = look_through(ref);
    if (TREE_CODE(ref) == COMPONENT_REF) {
        /* Base classes and anonymous members have no name. */
        tree holder = TREE_OPERAND(ref, 0);
        while (TREE_CODE(holder) == COMPONENT_REF && !DECL_NAME(TREE_OPERAND(holder, 1)))
            holder = TREE_OPERAND(holder, 0);
        const bool is_indirect = TREE_CODE(holder) == MEM_REF;
        holder = is_indirect ? look_through(TREE_OPERAND(holder, 0)) : holder;
        const bool is_nested = is_indirect && TREE_CODE(holder) == MEM_REF;
        pp_string(out, is_nested ? "(" : "");
        spell(out, holder);
        pp_string(out, is_nested ? ")" : "");
        if (tree name = DECL_NAME(TREE_OPERAND(ref, 1))) {
            const bool is_pointer = TREE_CODE(TREE_TYPE(holder)) == POINTER_TYPE;
            pp_string(out, is_indirect && is_pointer ? "->" : ".");
            pp_string(out, IDENTIFIER_POINTER(name));
        }
    } else if (TREE_CODE(ref) == MEM_REF) {
        tree pointer = TREE_OPERAND(ref, 0);
        pp_string(out, TREE_CODE(TREE_TYPE(pointer)) == REFERENCE_TYPE ? "" : "*");
        spell(out, pointer);
    } else {
        pp_string(out, IDENTIFIER_POINTER(DECL_NAME(ref)));
    }
}

/* Whether REF, a MEM_REF, is all of what its pointer points at. */
bool is_plain_dereference(tree ref)
{
    return integer_zerop(TREE_OPERAND(ref, 1)) &&
           types_compatible_p(TREE_TYPE(ref), TREE_TYPE(TREE_TYPE(TREE_OPERAND(ref, 0))));
}

} // namespace

tree spelled_variable(tree ref)
{
    for (unsigned loads = 0; loads <= MAX_LOADS; loads++) {
        ref = look_through(ref);
        while (TREE_CODE(ref) == COMPONENT_REF)
            ref = TREE_OPERAND(ref, 0);
        if (TREE_CODE(ref) != MEM_REF || !is_plain_dereference(ref))
            return is_users(ref) ? ref : NULL_TREE;
        ref = TREE_OPERAND(ref, 0);
    }
    return NULL_TREE;
}

const char *spelling(const ir_node *node, tree ref)
{
    if (!ref || !spelled_variable(ref))
        return nullptr;
    pretty_printer printer;
    spell(&printer, ref);
    return text_copy(ir_arena(node->block->function), pp_formatted_text(&printer));
}
