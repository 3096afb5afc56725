#include "plugin/read/assumptions.h"

#include "plugin/read/checks.h"

namespace
{

/* The pointer that an access to PLACE proves non-null, if any. */
tree dereferenced_pointer(tree place)
{
    /* At a larger offset, an access through a null pointer may not fault. */
    const int smallest_page = 4096;
    tree base = place;
    while (handled_component_p(base))
        base = TREE_OPERAND(base, 0);
    if (TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME ||
        !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base))))
        return NULL_TREE;
    tree offset = TREE_OPERAND(base, 1), size = TYPE_SIZE(TREE_TYPE(place));
    const bool is_near =
        TREE_CODE(offset) == INTEGER_CST && wi::ltu_p(wi::abs(wi::to_wide(offset)), smallest_page);
    const bool has_size = size && TREE_CODE(size) == INTEGER_CST && !integer_zerop(size);
    return is_near && has_size ? TREE_OPERAND(base, 0) : NULL_TREE;
}

/* POINTER may be null, or any value.  SIZES are as for ir_assume_nonnull. */
void assume_nonnull(ir_block *block, tree pointer, gimple *statement,
                    ir_node *const *sizes = nullptr, unsigned size_count = 0)
{
    function_view &view = view_of(block);
    if (!pointer || !view.null_is_invalid || TREE_CODE(pointer) != SSA_NAME)
        return;
    ir_node *name = view.node_for(pointer);
    if (name && name->op.type->kind == TYPE_POINTER)
        ir_assume_nonnull(block, name, sizes, size_count, statement);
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

/* Null unless CALL returns one of its arguments, as memcpy does. */
tree returned_argument(const gcall *call)
{
    const unsigned flags = gimple_call_return_flags(call), index = flags & ERF_RETURN_ARG_MASK;
    return (flags & ERF_RETURNS_ARG) && index < gimple_call_num_args(call)
               ? gimple_call_arg(call, index)
               : NULL_TREE;
}

/* The attribute names a pointer and one or two sizes.  The pointer may be null if a size is
   zero. */
void assume_nonnull_if_nonzero(const ir_node *node, gcall *call)
{
    for (tree attribute = TYPE_ATTRIBUTES(gimple_call_fntype(call));
         (attribute = lookup_attribute("nonnull_if_nonzero", attribute));
         attribute = TREE_CHAIN(attribute)) {
        auto_vec<ir_node *, 3> named;
        for (tree each = TREE_VALUE(attribute); each; each = TREE_CHAIN(each)) {
            const unsigned i = TREE_INT_CST_LOW(TREE_VALUE(each)) - 1;
            named.safe_push(i < node->arity ? node->operands[i] : nullptr);
        }
        if (named.contains(nullptr))
            continue;
        assume_nonnull(node->block, gcc_value(named[0]), call, &named[1], named.length() - 1);
        if (gcc_value(named[0]) == returned_argument(call))
            assume_nonnull(node->block, gimple_call_lhs(call), call, &named[1], named.length() - 1);
    }
}

void assume_among(ir_node *name, range values, ir_block *block, gcall *call)
{
    const range_type *type = name->op.type;
    if (type->kind == TYPE_FLOAT && !values->count)
        return ir_assume(block, name, OP_UNORDERED, name, call);
    /* NAME equals one of the numbers, or else is a NaN. */
    range numbers = values->maybe_nan
                        ? frange_between(type, values->real.low, values->real.high, false)
                        : values;
    ir_assume(block, name, values->maybe_nan ? OP_UNEQ : OP_EQ, ir_make_constant(numbers, nullptr),
              call);
    /* The prover needs the bounds as separate comparisons with numbers. */
    if (type->kind == TYPE_INTEGER) {
        ir_assume(block, name, OP_GE, view_of(block).number(type, irange_low(values)), call);
        ir_assume(block, name, OP_LE, view_of(block).number(type, irange_high(values)), call);
    }
}

/* What an `assume` attribute says of its arguments. */
void assume_promises(gcall *call, const ir_node *node)
{
    ir_block *block = node->block;
    for (unsigned i = 1; i < node->arity; i++) {
        ir_node *argument = node->operands[i];
        if (!argument || !ir_is_stable_name(argument))
            continue;
        const range_type *type = argument->op.type;
        range values = assumed_range(call, i, type);
        if (range_is_empty(values) || range_is_varying(values))
            continue;
        assume_among(argument, values, block, call);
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
    /* An internal function need not dereference its arguments. */
    if (gimple_call_internal_p(call))
        return;
    if (touches_memory && gimple_call_lhs(call))
        assume_nonnull(block, dereferenced_pointer(gimple_call_lhs(call)), call);
    for (unsigned i = 0; touches_memory && i < node->arity; i++)
        assume_nonnull(block, dereferenced_pointer(gimple_call_arg(call, i)), call);
    assume_nonnull_arguments(block, call);
    assume_nonnull_if_nonzero(node, call);
}
