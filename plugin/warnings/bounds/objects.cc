#include "plugin/warnings/bounds/objects.h"

#include "plugin/warnings/bounds/candidates.h"
#include "plugin/warnings/bounds/library.h"
#include "plugin/warnings/bounds/paths.h"
#include "plugin/warnings/walks.h"

#include "builtins.h"
#include "calls.h"
#include "tree-dfa.h"

namespace
{

/* Stores that are searched for an array's contents, and the size of such an array. */
enum { MAX_STORES = 32, MAX_TEXT = 256 };
/* Additions that are followed back from a pointer. */
enum { MAX_ADDITIONS = 7 };

/* Whether SIZE bytes of TYPE are a choice of whole members. */
bool is_deliberate_part(tree type, int64_t size)
{
    if (TREE_CODE(type) == UNION_TYPE || TREE_CODE(type) == ARRAY_TYPE)
        return true;
    if (TREE_CODE(type) != RECORD_TYPE)
        return false;
    tree first = NULL_TREE, cut = NULL_TREE;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field)) {
        if (TREE_CODE(field) != FIELD_DECL)
            continue;
        first = first ? first : field;
        cut = byte_count_of(byte_position(field)) < size ? field : cut;
    }
    return cut && (reaches_member_boundary(first, size) ||
                   is_deliberate_part(TREE_TYPE(cut), size - byte_count_of(byte_position(cut))));
}

/* A pointer as OFFSET bytes after START.  OFFSET is SIZE_UNKNOWN unless it is a constant. */
struct moved_pointer {
    tree start;
    int64_t offset;
};

moved_pointer undo_additions(tree pointer)
{
    moved_pointer found = {pointer, 0};
    for (unsigned i = 0; i < MAX_ADDITIONS; i++) {
        const gassign *step = computation_of(found.start);
        if (!step || gimple_assign_rhs_code(step) != POINTER_PLUS_EXPR)
            break;
        const int64_t bytes = byte_count_of(gimple_assign_rhs2(step));
        const bool is_constant = bytes != SIZE_UNKNOWN && found.offset != SIZE_UNKNOWN;
        found = {gimple_assign_rhs1(step),
                 is_constant ? found.offset + bytes : int64_t(SIZE_UNKNOWN)};
    }
    return found;
}

/* Whether SIZE bytes from OFFSET after POINTER pass the end of an allocated block. */
bool passes_block(tree pointer, poly_int64 offset, int64_t size)
{
    const moved_pointer moved = undo_additions(pointer);
    const gimple *maker = definition_of(moved.start);
    return maker && moved.offset != SIZE_UNKNOWN && allocated_size(maker) != SIZE_UNKNOWN &&
           known_gt(offset + moved.offset + size, allocated_size(maker));
}

/* Whether SIZE bytes from the start of REF pass the end of the variable or block that it is in. */
bool passes_end(tree ref, int64_t size)
{
    poly_int64 start = 0;
    tree base = get_addr_base_and_unit_offset(ref, &start);
    if (!base || size == SIZE_UNKNOWN)
        return false;
    if (TREE_CODE(base) == MEM_REF)
        return passes_block(TREE_OPERAND(base, 0), start + int_cst_value(TREE_OPERAND(base, 1)),
                            size);
    return size_of_object(base) != SIZE_UNKNOWN && known_gt(start + size, size_of_object(base));
}

/* What STATEMENT assigns to, or fills with memset; or null. */
tree target_of(const gimple *statement)
{
    if (gimple_assign_single_p(statement))
        return gimple_assign_lhs(statement);
    tree start = gimple_call_builtin_p(statement, BUILT_IN_MEMSET) ? gimple_call_arg(statement, 0)
                                                                   : NULL_TREE;
    return start && TREE_CODE(start) == ADDR_EXPR ? TREE_OPERAND(start, 0) : NULL_TREE;
}

/* STORE has a target_of.  Returns the number of BYTES that it writes, or 0 if they are unknown. */
int64_t bytes_stored_by(const gimple *store, unsigned char *bytes)
{
    if (is_gimple_call(store)) {
        const int64_t value = byte_count_of(gimple_call_arg(store, 1)),
                      count = byte_count_of(gimple_call_arg(store, 2));
        memset(bytes, int(value), MAX_TEXT);
        return value != SIZE_UNKNOWN && count != SIZE_UNKNOWN && count <= MAX_TEXT ? count : 0;
    }
    tree value = gimple_assign_rhs1(store);
    /* This is how a short memcpy from a literal ends up. */
    if (TREE_CODE(value) == MEM_REF && integer_zerop(TREE_OPERAND(value, 1)) &&
        TREE_CODE(TREE_OPERAND(value, 0)) == ADDR_EXPR)
        value = TREE_OPERAND(TREE_OPERAND(value, 0), 0);
    const int64_t count = size_of_type(TREE_TYPE(gimple_assign_lhs(store)));
    return count > 0 && native_encode_expr(value, bytes, MAX_TEXT) >= count ? count : 0;
}

/* Whether the stores just before CALL leave no nul in OBJECT from START on. */
bool is_filled_before(const gimple *call, tree object, int64_t start)
{
    const int64_t end = size_of_object(object);
    if (end > MAX_TEXT)
        return false;
    bool is_set[MAX_TEXT] = {};
    int64_t unset = end - start;
    for (tree state : states_before(call, MAX_STORES)) {
        const gimple *store = SSA_NAME_DEF_STMT(state);
        tree target = target_of(store);
        if (!target || !unset)
            break;
        poly_int64 offset = 0;
        if (get_addr_base_and_unit_offset(target, &offset) != object)
            continue;
        unsigned char bytes[MAX_TEXT];
        HOST_WIDE_INT first = 0;
        const int64_t count = bytes_stored_by(store, bytes);
        if (!offset.is_constant(&first) || !count)
            return false;
        for (int64_t at = MAX(first, start); at < MIN(first + count, end); at++) {
            if (!is_set[at] && !bytes[at - first])
                return false;
            unset -= !is_set[at];
            is_set[at] = true;
        }
    }
    return !unset;
}

bool may_be_string(const gimple *call, unsigned argument)
{
    tree pointer = gimple_call_arg(call, argument);
    c_strlen_data facts = {};
    c_strlen(pointer, 1, &facts);
    if (facts.decl || get_attr_nonstring_decl(pointer))
        return false;
    poly_int64 offset = 0;
    HOST_WIDE_INT start = 0;
    tree base = TREE_CODE(pointer) == ADDR_EXPR
                    ? get_addr_base_and_unit_offset(TREE_OPERAND(pointer, 0), &offset)
                    : NULL_TREE;
    return base && offset.is_constant(&start) && start >= 0 &&
           (TREE_CODE(base) == MEM_REF ||
            (start < size_of_object(base) && !is_filled_before(call, base, start)));
}

enum array_argument { ARGUMENT_DOUBTFUL, ARGUMENT_FITS, ARGUMENT_EXPLAINED };

/* Whether the current function declares PARAMETER, which may be null, as an array with a size. */
bool declares_size(tree parameter)
{
    if (!parameter || TREE_CODE(parameter) != PARM_DECL)
        return false;
    rdwr_map parameters;
    const attr_access *declared = get_parm_access(parameters, parameter);
    return declared && (declared->minsize || !declared->internal_p);
}

/* Whether POINTER is loaded, or passed in as a plain pointer, or is an offset from such a one. */
bool has_no_known_size(tree pointer)
{
    tree start = undo_additions(pointer).start;
    if (TREE_CODE(start) != SSA_NAME)
        return false;
    return SSA_NAME_IS_DEFAULT_DEF(start) ? !declares_size(SSA_NAME_VAR(start))
                                          : gimple_assign_load_p(SSA_NAME_DEF_STMT(start));
}

/* DECLARED describes one of the array parameters of CALL's callee. */
array_argument judge_argument(const gimple *call, const attr_access &declared, int64_t element_size)
{
    tree pointer = gimple_call_arg(call, declared.ptrarg);
    if (has_no_known_size(pointer))
        return ARGUMENT_FITS;
    pointer = assigned_value(pointer);
    if (TREE_CODE(pointer) != ADDR_EXPR)
        return ARGUMENT_DOUBTFUL;
    const int64_t wanted = MAX(int64_t(declared.minsize), int64_t(1)) * element_size;
    tree array = TREE_OPERAND(pointer, 0);
    if (!DECL_P(array) && TREE_CODE(array) != COMPONENT_REF && TREE_CODE(array) != ARRAY_REF)
        return ARGUMENT_DOUBTFUL;
    if (passes_end(array, size_of_type(TREE_TYPE(array))))
        return ARGUMENT_DOUBTFUL;
    if (size_of_type(TREE_TYPE(array)) >= wanted)
        return ARGUMENT_FITS;
    while (TREE_CODE(array) == ARRAY_REF && integer_zerop(TREE_OPERAND(array, 1)))
        array = TREE_OPERAND(array, 0);
    const int64_t given = size_of_type(TREE_TYPE(array));
    if (TREE_CODE(TREE_TYPE(array)) != ARRAY_TYPE || given <= 0 || passes_end(array, given))
        return ARGUMENT_DOUBTFUL;
    const unsigned next = declared.ptrarg + 1;
    tree count = next < gimple_call_num_args(call) ? gimple_call_arg(call, next) : NULL_TREE;
    const bool has_count = count && INTEGRAL_TYPE_P(TREE_TYPE(count)) && !declared.static_p &&
                           byte_count_of(count) == given / element_size;
    return given == wanted || (given < wanted && has_count) ? ARGUMENT_EXPLAINED
                                                            : ARGUMENT_DOUBTFUL;
}

} // namespace

bool overruns_object(const gimple *statement)
{
    bool overruns = false;
    for_each_reference(statement, [&](tree ref, bool is_address) {
        overruns |= !is_address && passes_end(ref, size_of_type(TREE_TYPE(ref)));
    });
    if (!gimple_call_builtin_p(statement, BUILT_IN_NORMAL) ||
        gimple_call_num_args(statement) != 3 || !startswith(library_name_of(statement).text, "mem"))
        return overruns;
    const int64_t length = byte_count_of(gimple_call_arg(statement, 2));
    for (tree pointer : {gimple_call_arg(statement, 0), gimple_call_arg(statement, 1)})
        overruns |= TREE_CODE(pointer) == ADDR_EXPR ? passes_end(TREE_OPERAND(pointer, 0), length)
                                                    : passes_block(pointer, 0, length);
    return overruns;
}

bool fits_short_block(tree ref)
{
    poly_int64 offset = 0, size = 0, extent = 0;
    bool is_reversed = false;
    tree base = get_ref_base_and_extent(ref, &offset, &size, &extent, &is_reversed);
    tree pointer = TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : NULL_TREE;
    if (!pointer || TREE_CODE(pointer) != SSA_NAME || !integer_zerop(TREE_OPERAND(base, 1)))
        return false;
    const int64_t block = allocated_size(SSA_NAME_DEF_STMT(pointer));
    tree type = TREE_TYPE(base);
    /* The size of a pointer is the usual mistake. */
    const bool is_mistake = block == size_of_type(ptr_type_node) && TREE_CODE(type) != UNION_TYPE;
    return block > 0 && block < size_of_type(type) && !is_mistake && known_size_p(size) &&
           known_subrange_p(offset, size, 0, block * BITS_PER_UNIT) &&
           is_deliberate_part(type, block);
}

bool stops_at_nul(const gimple *call)
{
    if (!is_gimple_call(call))
        return false;
    const library_name name = library_name_of(call);
    const bool compares =
        strcmp(name.text, "strncmp") == 0 || strcmp(name.text, "strncasecmp") == 0;
    if ((!compares && strcmp(name.text, "strnlen") != 0 && strcmp(name.text, "strndup") != 0) ||
        gimple_call_num_args(call) != 2U + compares)
        return false;
    return byte_count_of(gimple_call_arg(call, 1 + compares)) != SIZE_UNKNOWN &&
           may_be_string(call, 0) && (!compares || may_be_string(call, 1));
}

/* GCC does not say which argument it warns about, so none may be in doubt. */
bool explains_array_sizes(const gimple *call)
{
    tree type = is_gimple_call(call) ? gimple_call_fntype(call) : NULL_TREE;
    if (!type)
        return false;
    rdwr_map parameters;
    init_attr_rdwr_indices(&parameters, TYPE_ATTRIBUTES(type));
    bool is_explained = false;
    for (const auto &each : parameters) {
        const attr_access &declared = each.second;
        tree parameter = chain_index(declared.ptrarg, TYPE_ARG_TYPES(type));
        if (!declared.internal_p || declared.sizarg != UINT_MAX || declared.minsize > INT_MAX ||
            declared.ptrarg >= gimple_call_num_args(call) || !parameter ||
            !POINTER_TYPE_P(TREE_VALUE(parameter)))
            return false;
        const int64_t element_size = size_of_type(TREE_TYPE(TREE_VALUE(parameter)));
        const array_argument found = element_size > 0 && element_size <= INT_MAX
                                         ? judge_argument(call, declared, element_size)
                                         : ARGUMENT_DOUBTFUL;
        if (found == ARGUMENT_DOUBTFUL)
            return false;
        is_explained |= found == ARGUMENT_EXPLAINED;
    }
    return is_explained;
}
