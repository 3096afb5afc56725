/* ir_memory_reader (ir/memory.h) on GCC's virtual operands and alias oracle. */
#include "plugin/program/notes.h"
#include "plugin/read/addresses.h"
#include "plugin/read/places.h"
#include "plugin/read/program.h"

#include "builtins.h"
#include "cgraph.h"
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

bool is_same_place(function_view &view, tree a, tree b)
{
    return view.hooks ? view.hooks->are_same(view, a, b) : operand_equal_p(a, b, 0);
}

bool is_bit_field(tree ref)
{
    return TREE_CODE(ref) == BIT_FIELD_REF ||
           (TREE_CODE(ref) == COMPONENT_REF && DECL_BIT_FIELD_TYPE(TREE_OPERAND(ref, 1)));
}

/* IVOPTs may turn an access through a pointer into a TARGET_MEM_REF with the object as its base.
   That says nothing about its alignment. */
bool names_its_object(const ao_ref *access)
{
    return DECL_P(access->base) && TREE_CODE(access->ref) != TARGET_MEM_REF;
}

/* Two accesses of one size that are both aligned to it cannot overlap in part.  With
   -fno-strict-aliasing, the alignment of pointers is not trusted. */
bool coincide_or_miss(ao_ref *a, ao_ref *b)
{
    HOST_WIDE_INT bits = 0;
    if (!a->size.is_constant(&bits) || !pow2p_hwi(bits) || is_bit_field(a->ref) ||
        is_bit_field(b->ref))
        return false;
    bool is_believed = bits == BITS_PER_UNIT || (names_its_object(a) && names_its_object(b)) ||
                       (flag_strict_aliasing && ao_ref_alias_set(a) && ao_ref_alias_set(b));
    return is_believed && get_object_alignment(a->ref) >= bits &&
           get_object_alignment(b->ref) >= bits;
}

/* If STATEMENT is a memset or `= {}`: the value of a scalar of REF's type in the memory that it
   fills.  Null if that is not known. */
tree filler_of(gimple *statement, tree ref)
{
    tree type = TREE_TYPE(ref), byte = NULL_TREE;
    if (gimple_call_builtin_p(statement, BUILT_IN_MEMSET))
        byte = gimple_call_arg(statement, 1);
    else if (gimple_assign_single_p(statement) &&
             gimple_assign_rhs_code(statement) == CONSTRUCTOR &&
             !CONSTRUCTOR_NELTS(gimple_assign_rhs1(statement)))
        byte = integer_zero_node;
    if (!byte || TREE_CODE(byte) != INTEGER_CST)
        return NULL_TREE;
    if (integer_zerop(byte))
        return build_zero_cst(type);
    /* An 8-bit bit-field may straddle two bytes. */
    const bool is_one_byte = TYPE_PRECISION(type) == BITS_PER_UNIT && !is_bit_field(ref);
    const bool takes_bytes = INTEGRAL_TYPE_P(type) && type_has_mode_precision_p(type) &&
                             (is_one_byte || integer_all_onesp(byte));
    return takes_bytes ? fold_convert(type, byte) : NULL_TREE;
}

/* The constant whose value STATEMENT gives to all of OBJECT, if any. */
tree copied_constant(gimple *statement, tree object)
{
    if (!gimple_assign_single_p(statement) || gimple_assign_lhs(statement) != object ||
        !AGGREGATE_TYPE_P(TREE_TYPE(object)))
        return NULL_TREE;
    tree source = gimple_assign_rhs1(statement);
    if (VAR_P(source) && is_global_var(source))
        source = constant_contents(source);
    return source && (TREE_CODE(source) == STRING_CST || TREE_CODE(source) == CONSTRUCTOR)
               ? source
               : NULL_TREE;
}

void contents_written(memory_state state, const ir_node *access, ir_place *place)
{
    gimple *copy = definition_of(state);
    tree object = gimple_assign_lhs(copy);
    *place = ir_place();
    set_contents(access, place, object, copied_constant(copy, object));
}

memory_write write_by_filling(function_view &view, gimple *statement, tree filler, ao_ref *place)
{
    ao_ref object;
    if (DECL_P(place->base)) {
        ao_ref_init(&object, place->base);
        ao_ref_base(&object);
        /* A flexible array member extends past the size of its object's type. */
        if (known_subrange_p(place->offset, place->max_size, 0, object.size) &&
            stmt_kills_ref_p(statement, &object))
            return {WRITE_ALL, view.node_for(filler)};
    }
    return {stmt_kills_ref_p(statement, place) ? WRITE_EXACT : WRITE_UNKNOWN,
            view.node_for(filler)};
}

memory_write write_by_store(function_view &view, gimple *store, ao_ref *place)
{
    tree target = gimple_assign_lhs(store), value = gimple_assign_rhs1(store);
    ao_ref written;
    ao_ref_init(&written, target);
    ao_ref_base(&written);
    if (!is_plain_access(store, target) || !is_gimple_val(value) || !known_size_p(place->size) ||
        maybe_ne(written.size, place->size))
        return {WRITE_UNKNOWN, nullptr};
    ir_node *node = view.node_for(value);
    if (!node || TYPE_PRECISION(TREE_TYPE(value)) != TYPE_PRECISION(TREE_TYPE(place->ref)))
        return {WRITE_UNKNOWN, nullptr};
    if (is_same_place(view, target, place->ref) || stmt_kills_ref_p(store, place))
        return {WRITE_EXACT, node};
    return {coincide_or_miss(&written, place) ? WRITE_MAYBE : WRITE_UNKNOWN, node};
}

/* Whether REF lies a fixed number of bytes past where POINTER points. */
bool offset_from(tree pointer, tree ref, int64_t *bytes)
{
    poly_int64 start = 0, offset = 0;
    tree base = get_addr_base_and_unit_offset(ref, &offset);
    if (!base || is_bit_field(ref))
        return false;
    if (TREE_CODE(pointer) == ADDR_EXPR) {
        if (get_addr_base_and_unit_offset(TREE_OPERAND(pointer, 0), &start) != base)
            return false;
    } else if (TREE_CODE(base) != MEM_REF || TREE_OPERAND(base, 0) != pointer ||
               !(-mem_ref_offset(base)).to_shwi(&start)) {
        return false;
    }
    return (offset - start).is_constant(bytes);
}

bool is_pointee(const ir_node *access, const ir_node *node, pointee place)
{
    gimple *call = gcc_statement(node);
    int64_t bytes = 0;
    return place.argument < gimple_call_num_args(call) &&
           offset_from(gimple_call_arg(call, place.argument), reference_of(access), &bytes) &&
           bytes == place.offset;
}

memory_write write_by_call(function_view &view, gcall *call)
{
    tree result = gimple_call_lhs(call), callee = gimple_call_fndecl(call);
    if (!callee || fndecl_built_in_p(callee) ||
        (DECL_EXTERNAL(callee) && !has_note(callee, NOTE_SUMMARY)) ||
        (result && TREE_CODE(result) != SSA_NAME))
        return {WRITE_UNKNOWN, nullptr};
    ir_node *node = view.node_of_statement(call);
    return {node && node->kind == IR_CALL ? WRITE_BY_CALL : WRITE_UNKNOWN, node};
}

memory_write write_of(memory_state state, const ir_node *access)
{
    function_view &view = view_of(state.block);
    gimple *statement = definition_of(state);
    ao_ref place;
    ao_ref_init(&place, reference_of(access));
    tree object = ao_ref_base(&place);
    /* Type-based aliasing applies only to a load: what a store leaves may be read later as any
       type. */
    if (view.hooks ? !view.hooks->may_change(view, statement, place.ref)
                   : !stmt_may_clobber_ref_p_1(statement, &place, access->kind == IR_LOAD))
        return {WRITE_ELSEWHERE, nullptr};
    /* The same virtual definition reaches the EH edge, where the statement has not completed. */
    if (stmt_ends_bb_p(statement))
        return {WRITE_UNKNOWN, nullptr};
    if (gimple_clobber_p(statement))
        return {gimple_assign_lhs(statement) == object ? WRITE_END : WRITE_UNKNOWN, nullptr};
    if (gimple_has_volatile_ops(statement))
        return {WRITE_UNKNOWN, nullptr};
    if (tree filler = filler_of(statement, place.ref))
        return write_by_filling(view, statement, filler, &place);
    if (access->kind == IR_LOAD && copied_constant(statement, object))
        return {WRITE_ALL, nullptr};
    if (gcall *call = dyn_cast<gcall *>(statement))
        return write_by_call(view, call);
    if (gimple_assign_single_p(statement))
        return write_by_store(view, statement, &place);
    return {WRITE_UNKNOWN, nullptr};
}

unsigned loads_in(memory_state state, const ir_node *access, ir_node **loads, unsigned limit)
{
    unsigned count = 0, seen = 0;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, static_cast<tree>(state.handle)) {
        gimple *user = USE_STMT(use);
        if (count == limit || seen++ == use_limit)
            break;
        if (!gimple_assign_load_p(user) || TREE_CODE(gimple_assign_lhs(user)) != SSA_NAME)
            continue;
        tree ref = access ? reference_of(access) : gimple_assign_rhs1(user);
        if ((access && !is_same_place(view_of(state.block), gimple_assign_rhs1(user), ref)) ||
            !is_plain_access(user, gimple_assign_rhs1(user)) || stmt_ends_bb_p(user))
            continue;
        ir_node *load = view_of(state.block).node_for(gimple_assign_lhs(user));
        /* A load in an assertion of `verify` has no name in the view. */
        if (load && load->id &&
            TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(user))) == TYPE_PRECISION(TREE_TYPE(ref)))
            loads[count++] = load;
    }
    return count;
}

const ir_node *store_of(memory_state state)
{
    gimple *statement = definition_of(state);
    if (!gimple_assign_single_p(statement) || gimple_clobber_p(statement))
        return nullptr;
    const ir_node *node = view_of(state.block).node_of_statement(statement);
    return node && node->kind == IR_STORE ? node : nullptr;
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
    return !inlined_restrict_base(ref) && !walk_tree(&ref, find_later_name, block->handle, nullptr);
}

bool through_parameter(const ir_node *access, pointee *place, bool *is_restricted)
{
    tree ref = reference_of(access), base = get_base_address(ref);
    tree pointer = base && TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : NULL_TREE;
    if (!pointer || TREE_CODE(pointer) != SSA_NAME || !SSA_NAME_IS_DEFAULT_DEF(pointer) ||
        !is_plain_access(gcc_statement(access), ref) || !offset_from(pointer, ref, &place->offset))
        return false;
    *is_restricted = TYPE_RESTRICT(TREE_TYPE(pointer)) || MR_DEPENDENCE_CLIQUE(base);
    return find_parameter(SSA_NAME_VAR(pointer), &place->argument);
}

} // namespace

const ir_memory_reader gimple_memory_reader = {
    place_of,         initial_value,    state_before,      previous_state, write_of,   loads_in,
    address_is_fixed, contents_written, through_parameter, is_pointee,     address_of, store_of,
};
