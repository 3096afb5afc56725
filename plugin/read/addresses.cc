#include "plugin/read/addresses.h"

#include "plugin/read/places.h"

namespace
{

/* The most definitions that are looked through for one address. */
enum { MAX_DEFINITIONS = 16 };

/* All arithmetic wraps.  The result is right modulo the size of memory. */
class address_reader
{
  public:
    address_reader(function_view &view, access_address *address) : view(view), address(address)
    {
    }

    bool add_reference(tree ref, uint64_t factor);

  private:
    bool add_value(tree value, uint64_t factor);
    bool add_component(tree ref, uint64_t factor);
    bool add_name(tree name, uint64_t factor);

    function_view &view;
    access_address *const address;
    unsigned definitions_left = MAX_DEFINITIONS;
};

uint64_t low_word(tree constant)
{
    return wi::to_widest(constant).to_uhwi();
}

bool address_reader::add_name(tree name, uint64_t factor)
{
    ir_node *node = view.node_for(name);
    ir_sum &sum = address->sum;
    for (ir_addend *term = sum.addends; term < sum.addends + sum.count; term++) {
        if (term->value == node) {
            term->factor = int64_t(uint64_t(term->factor) + factor);
            return true;
        }
    }
    return node && ir_is_stable_name(node) && ir_sum_add(&sum, node, int64_t(factor), SUM_CAPACITY);
}

bool address_reader::add_value(tree value, uint64_t factor)
{
    if (TREE_CODE(value) == INTEGER_CST) {
        address->offset += low_word(value) * factor;
        return true;
    }
    if (TREE_CODE(value) == ADDR_EXPR)
        return add_reference(TREE_OPERAND(value, 0), factor);
    if (TREE_CODE(value) != SSA_NAME || !view.node_for(value))
        return false;
    const gassign *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value));
    if (!definition || !definitions_left || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(value) ||
        TYPE_PRECISION(TREE_TYPE(value)) != view.ir.pointer_precision)
        return add_name(value, factor);
    definitions_left--;
    tree a = gimple_assign_rhs1(definition), b = gimple_assign_rhs2(definition);
    switch (gimple_assign_rhs_code(definition)) {
    case SSA_NAME:
    case ADDR_EXPR:
    CASE_CONVERT:
        return add_value(a, factor);
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
        return add_value(a, factor) && add_value(b, factor);
    case MULT_EXPR:
        return TREE_CODE(b) == INTEGER_CST ? add_value(a, factor * low_word(b))
                                           : add_name(value, factor);
    default:
        return add_name(value, factor);
    }
}

bool address_reader::add_component(tree ref, uint64_t factor)
{
    if (TREE_CODE(ref) == COMPONENT_REF) {
        tree field = TREE_OPERAND(ref, 1);
        return !DECL_BIT_FIELD_TYPE(field) && TREE_CODE(DECL_FIELD_OFFSET(field)) == INTEGER_CST &&
               add_value(byte_position(field), factor);
    }
    tree stride = TREE_CODE(ref) == ARRAY_REF ? array_ref_element_size(ref) : NULL_TREE;
    return stride && TREE_CODE(stride) == INTEGER_CST && integer_zerop(array_ref_low_bound(ref)) &&
           add_value(TREE_OPERAND(ref, 1), factor * low_word(stride));
}

bool address_reader::add_reference(tree ref, uint64_t factor)
{
    for (; handled_component_p(ref); ref = TREE_OPERAND(ref, 0))
        if (!add_component(ref, factor))
            return false;
    if (TREE_CODE(ref) == MEM_REF)
        return add_value(TREE_OPERAND(ref, 0), factor) && add_value(TREE_OPERAND(ref, 1), factor);
    if (!DECL_P(ref) || (VAR_P(ref) && DECL_HARD_REGISTER(ref)) || address->object || factor != 1)
        return false;
    address->object = DECL_UID(ref) + 1;
    return true;
}

} // namespace

bool address_of(const ir_node *access, access_address *address)
{
    function_view &view = view_of(access->block);
    gimple *statement = gcc_statement(access);
    tree ref = reference_of(access);
    *address = access_address();
    address->size = int_size_in_bytes(TREE_TYPE(ref));
    /* What an inlined `restrict` promises holds only within one call. */
    return address->size > 0 && is_plain_access(statement, ref) && !stmt_ends_bb_p(statement) &&
           !inlined_restrict_base(ref) && ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(ref))) &&
           address_reader(view, address).add_reference(ref, 1);
}
