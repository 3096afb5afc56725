/* Virtual operands and the alias oracle, as ir/memory.h shows them. */
#include "plugin/places.h"

#include "builtins.h"
#include "tree-dfa.h"

namespace
{

/* Uses of one memory state that are searched for loads. */
const unsigned use_limit = 32;

memory_state state_for(function_view &view, tree name)
{
    if (SSA_NAME_IS_DEFAULT_DEF(name))
        return {STATE_INITIAL, view.ir.entry, name};
    gimple *definition = SSA_NAME_DEF_STMT(name);
    return {is_a<gphi *>(definition) ? STATE_JOINED : STATE_WRITTEN,
            view.block_for(gimple_bb(definition)), name};
}

gimple *definition_of(memory_state state)
{
    return SSA_NAME_DEF_STMT(static_cast<tree>(state.handle));
}

memory_state state_before(const ir_node *node)
{
    return state_for(view_of(node->block), gimple_vuse(gcc_statement(node)));
}

memory_state previous_state(memory_state state, unsigned edge)
{
    gimple *definition = definition_of(state);
    tree name =
        state.kind == STATE_JOINED ? gimple_phi_arg_def(definition, edge) : gimple_vuse(definition);
    return state_for(view_of(state.block), name);
}

bool is_bit_field(tree ref)
{
    return TREE_CODE(ref) == BIT_FIELD_REF ||
           (TREE_CODE(ref) == COMPONENT_REF && DECL_BIT_FIELD_TYPE(TREE_OPERAND(ref, 1)));
}

/* Two accesses of one size that are both aligned to it cannot overlap in part.  Code that is built
   with -fno-strict-aliasing is not believed about the alignment of its pointers. */
bool coincide_or_miss(ao_ref *a, ao_ref *b)
{
    HOST_WIDE_INT bits = 0;
    if (!a->size.is_constant(&bits) || !pow2p_hwi(bits) || is_bit_field(a->ref) ||
        is_bit_field(b->ref))
        return false;
    bool is_believed = bits == BITS_PER_UNIT || (DECL_P(a->base) && DECL_P(b->base)) ||
                       (flag_strict_aliasing && ao_ref_alias_set(a) && ao_ref_alias_set(b));
    return is_believed && get_object_alignment(a->ref) >= bits &&
           get_object_alignment(b->ref) >= bits;
}

bool clears_memory(gimple *statement)
{
    if (gimple_call_builtin_p(statement, BUILT_IN_MEMSET))
        return integer_zerop(gimple_call_arg(statement, 1));
    return gimple_assign_single_p(statement) && !gimple_has_volatile_ops(statement) &&
           gimple_assign_rhs_code(statement) == CONSTRUCTOR &&
           !CONSTRUCTOR_NELTS(gimple_assign_rhs1(statement));
}

memory_write write_by_store(function_view &view, gimple *store, ao_ref *place)
{
    tree target = gimple_assign_lhs(store), value = gimple_assign_rhs1(store);
    ao_ref written;
    ao_ref_init(&written, target);
    ao_ref_base(&written);
    if (!is_plain_access(store, target) || !is_gimple_val(value) || !known_size_p(place->size) ||
        maybe_ne(written.size, place->size))
        return {WRITE_UNKNOWN, nullptr, 0};
    ir_node *node = view.node_for(value);
    if (!node || TYPE_PRECISION(TREE_TYPE(value)) != TYPE_PRECISION(TREE_TYPE(place->ref)))
        return {WRITE_UNKNOWN, nullptr, 0};
    if (operand_equal_p(target, place->ref, 0) || stmt_kills_ref_p(store, place))
        return {WRITE_EXACT, node, 0};
    return {coincide_or_miss(&written, place) ? WRITE_MAYBE : WRITE_UNKNOWN, node, 0};
}

bool is_address_of(tree pointer, tree ref)
{
    poly_int64 offset = 0, wanted = 0;
    tree base = get_addr_base_and_unit_offset(ref, &wanted);
    if (!base || is_bit_field(ref))
        return false;
    if (TREE_CODE(pointer) == ADDR_EXPR)
        return get_addr_base_and_unit_offset(TREE_OPERAND(pointer, 0), &offset) == base &&
               known_eq(offset, wanted);
    return TREE_CODE(base) == MEM_REF && TREE_OPERAND(base, 0) == pointer &&
           known_eq(mem_ref_offset(base) + wanted, 0);
}

memory_write write_by_call(function_view &view, gcall *call, tree ref)
{
    tree result = gimple_call_lhs(call);
    if (!result || TREE_CODE(result) == SSA_NAME)
        for (unsigned i = 0; i < gimple_call_num_args(call); i++)
            if (is_address_of(gimple_call_arg(call, i), ref))
                if (ir_node *node = view.node_of_statement(call))
                    if (node->kind == IR_CALL)
                        return {WRITE_THROUGH_ARGUMENT, node, i};
    return {WRITE_UNKNOWN, nullptr, 0};
}

memory_write write_of(memory_state state, const ir_node *access)
{
    function_view &view = view_of(state.block);
    gimple *statement = definition_of(state);
    ao_ref place;
    ao_ref_init(&place, reference_of(access));
    tree object = ao_ref_base(&place);
    /* What a store has left may be read later as any type. */
    if (!stmt_may_clobber_ref_p_1(statement, &place, access->kind == IR_LOAD))
        return {WRITE_ELSEWHERE, nullptr, 0};
    /* The same state lies on the edge that an exception takes. */
    if (stmt_ends_bb_p(statement))
        return {WRITE_UNKNOWN, nullptr, 0};
    if (gimple_clobber_p(statement))
        return {gimple_assign_lhs(statement) == object ? WRITE_END : WRITE_UNKNOWN, nullptr, 0};
    if (clears_memory(statement) && stmt_kills_ref_p(statement, &place))
        return {WRITE_EXACT, view.node_for(build_zero_cst(TREE_TYPE(place.ref))), 0};
    if (gcall *call = dyn_cast<gcall *>(statement))
        return write_by_call(view, call, place.ref);
    if (gimple_assign_single_p(statement))
        return write_by_store(view, statement, &place);
    return {WRITE_UNKNOWN, nullptr, 0};
}

unsigned loads_in(memory_state state, const ir_node *access, ir_node **loads, unsigned limit)
{
    tree ref = reference_of(access);
    unsigned count = 0, seen = 0;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, static_cast<tree>(state.handle)) {
        gimple *user = USE_STMT(use);
        if (count == limit || seen++ == use_limit)
            break;
        if (!gimple_assign_load_p(user) || TREE_CODE(gimple_assign_lhs(user)) != SSA_NAME ||
            !operand_equal_p(gimple_assign_rhs1(user), ref, 0) ||
            !is_plain_access(user, gimple_assign_rhs1(user)) || stmt_ends_bb_p(user))
            continue;
        ir_node *load = view_of(state.block).node_for(gimple_assign_lhs(user));
        if (load &&
            TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(user))) == TYPE_PRECISION(TREE_TYPE(ref)))
            loads[count++] = load;
    }
    return count;
}

tree find_later_name(tree *part, int *, void *data)
{
    basic_block block = static_cast<basic_block>(data);
    if (TREE_CODE(*part) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF(*part))
        return NULL_TREE;
    basic_block home = gimple_bb(SSA_NAME_DEF_STMT(*part));
    return home != block && dominated_by_p(CDI_DOMINATORS, block, home) ? NULL_TREE : *part;
}

bool address_is_fixed(const ir_node *access, const ir_block *block)
{
    tree ref = reference_of(access);
    return !walk_tree(&ref, find_later_name, block->handle, nullptr);
}

int through_parameter(const ir_node *access)
{
    tree ref = reference_of(access), base = get_base_address(ref);
    tree pointer = base && TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : NULL_TREE;
    if (!pointer || TREE_CODE(pointer) != SSA_NAME || !SSA_NAME_IS_DEFAULT_DEF(pointer) ||
        !is_plain_access(gcc_statement(access), ref) || !is_address_of(pointer, ref))
        return -1;
    int index = 0;
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter;
         parameter = DECL_CHAIN(parameter), index++)
        if (parameter == SSA_NAME_VAR(pointer))
            return index;
    return -1;
}

} // namespace

const ir_memory_reader gimple_memory_reader = {
    place_of, initial_value, state_before,     previous_state,
    write_of, loads_in,      address_is_fixed, through_parameter,
};
