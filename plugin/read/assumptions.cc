#include "plugin/read/assumptions.h"

#include "plugin/read/checks.h"

namespace
{

/* The pointer that an access to PLACE shows not to be null, if any. */
tree dereferenced_pointer(tree place)
{
    /* Further from its pointer than this, an access may work even through null. */
    const unsigned smallest_page = 4096;
    tree base = place;
    while (handled_component_p(base))
        base = TREE_OPERAND(base, 0);
    if (TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME ||
        !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base))))
        return NULL_TREE;
    tree offset = TREE_OPERAND(base, 1), size = TYPE_SIZE(TREE_TYPE(place));
    const bool is_near = tree_fits_uhwi_p(offset) && tree_to_uhwi(offset) < smallest_page;
    const bool has_size = size && TREE_CODE(size) == INTEGER_CST && !integer_zerop(size);
    return is_near && has_size ? TREE_OPERAND(base, 0) : NULL_TREE;
}

/* POINTER may be null, or any value. */
void assume_nonnull(ir_block *block, tree pointer, gimple *statement)
{
    function_view &view = view_of(block);
    if (!pointer || !view.null_is_invalid || TREE_CODE(pointer) != SSA_NAME)
        return;
    ir_node *name = view.node_for(pointer);
    if (name && name->op.type->kind == TYPE_POINTER)
        ir_assume_nonnull(block, name, statement);
}

void assume_nonnull_arguments(ir_block *block, gcall *call)
{
    const unsigned count = gimple_call_num_args(call);
    for (tree attribute = TYPE_ATTRIBUTES(gimple_call_fntype(call));
         (attribute = lookup_attribute("nonnull", attribute)); attribute = TREE_CHAIN(attribute)) {
        tree positions = TREE_VALUE(attribute);
        for (unsigned i = 0; !positions && i < count; i++)
            assume_nonnull(block, gimple_call_arg(call, i), call);
        for (; positions; positions = TREE_CHAIN(positions)) {
            const unsigned i = TREE_INT_CST_LOW(TREE_VALUE(positions)) - 1;
            if (i < count)
                assume_nonnull(block, gimple_call_arg(call, i), call);
        }
    }
}

/* What an `assume` attribute says of its arguments. */
void assume_promises(gcall *call, const ir_node *node)
{
    ir_block *block = node->block;
    function_view &view = view_of(block);
    for (unsigned i = 1; i < node->arity; i++) {
        ir_node *argument = node->operands[i];
        if (!argument || !ir_is_stable_name(argument) || argument->op.type->kind != TYPE_INTEGER)
            continue;
        const range_type *type = argument->op.type;
        range values = assumed_range(call, i, type);
        if (range_is_empty(values) || range_is_varying(values))
            continue;
        ir_assume(block, argument, OP_GE, view.number(type, irange_low(values)), call);
        ir_assume(block, argument, OP_LE, view.number(type, irange_high(values)), call);
        for (const interval *part = values->parts + 1; part < values->parts + values->count; part++)
            if (num_is_small(part->low) && part[-1].high == part->low - 2)
                ir_assume(block, argument, OP_NE, view.number(type, part->low - 1), call);
    }
}

} // namespace

void assume_after_access(ir_block *block, gimple *access)
{
    assume_nonnull(block, dereferenced_pointer(gimple_assign_lhs(access)), access);
    assume_nonnull(block, dereferenced_pointer(gimple_assign_rhs1(access)), access);
}

void assume_after_call(const ir_node *node, bool touches_memory)
{
    ir_block *block = node->block;
    gcall *call = as_a<gcall *>(gcc_statement(node));
    if (view_of(block).assumes_checks_pass && gimple_call_internal_p(call, IFN_UBSAN_BOUNDS))
        assume_in_bounds(node);
    if (is_assumption(call))
        assume_promises(call, node);
    /* An internal function need not access what it is handed. */
    if (gimple_call_internal_p(call))
        return;
    if (touches_memory && gimple_call_lhs(call))
        assume_nonnull(block, dereferenced_pointer(gimple_call_lhs(call)), call);
    for (unsigned i = 0; touches_memory && i < node->arity; i++)
        assume_nonnull(block, dereferenced_pointer(gimple_call_arg(call, i)), call);
    assume_nonnull_arguments(block, call);
}
