#include "plugin/warnings/bounds/paths.h"

#include "plugin/warnings/walks.h"

namespace
{

int64_t element_size_of(tree type)
{
    return size_of_type(strip_array_types(type));
}

/* Whether the member REF ends a variant of a union, or the object that a pointer leads to. */
bool is_trailing(tree ref)
{
    for (; TREE_CODE(ref) == COMPONENT_REF; ref = TREE_OPERAND(ref, 0)) {
        tree field = TREE_OPERAND(ref, 1);
        if (TREE_CODE(DECL_CONTEXT(field)) != RECORD_TYPE)
            return true;
        if (next_field(field))
            return false;
    }
    return TREE_CODE(ref) == MEM_REF || (DECL_P(ref) && size_of_object(ref) == SIZE_UNKNOWN);
}

/* REF has an array's type. */
ir_array array_of(tree ref)
{
    tree type = TREE_TYPE(ref);
    ir_array array = {ref, name_of_reference(ref), size_of_type(type),
                      size_of_type(TREE_TYPE(type)), false};
    const bool is_placeholder = array.size <= array.element_size;
    if (TREE_CODE(ref) == COMPONENT_REF) {
        tree field = TREE_OPERAND(ref, 1);
        array.handle = field;
        array.is_elastic = is_trailing(ref);
        if (array.size <= 0 || (array.is_elastic && is_placeholder))
            array.size = SIZE_UNKNOWN;
    } else if (TREE_CODE(ref) == ARRAY_REF) {
        array.handle = type;
        array.name = nullptr;
        array.is_elastic = integer_zerop(TREE_OPERAND(ref, 1));
    } else if (TREE_CODE(ref) == MEM_REF) {
        array.handle = type;
        array.is_elastic = true;
        array.size = is_placeholder ? int64_t(SIZE_UNKNOWN) : array.size;
    } else {
        array.size = size_of_object(ref);
    }
    return array;
}

bool add_subscript(function_view &view, tree ref, ir_path *path)
{
    const ir_path_index subscript = {view.node_for(TREE_OPERAND(ref, 1)),
                                     array_of(TREE_OPERAND(ref, 0))};
    if (path->count == MAX_SUBSCRIPTS || !subscript.index ||
        subscript.index->op.type->precision > HOST_BITS_PER_WIDE_INT ||
        subscript.array.element_size <= 0 || !integer_zerop(array_ref_low_bound(ref)))
        return false;
    path->subscripts[path->count++] = subscript;
    return true;
}

bool add_member(tree ref, ir_path *path)
{
    tree field = TREE_OPERAND(ref, 1);
    const int64_t position = byte_count_of(DECL_FIELD_OFFSET(field));
    if (position == SIZE_UNKNOWN)
        return false;
    path->offset += position + tree_to_uhwi(DECL_FIELD_BIT_OFFSET(field)) / BITS_PER_UNIT;
    if (DECL_BIT_FIELD_TYPE(field))
        path->size = 1;
    if (TREE_CODE(TREE_TYPE(ref)) == ARRAY_TYPE) {
        path->member = array_of(ref);
        path->member.element_size = element_size_of(TREE_TYPE(ref));
        path->member_offset = path->offset;
        path->outer_count = path->count;
    }
    return true;
}

bool add_steps(function_view &view, tree ref, ir_path *path)
{
    switch (TREE_CODE(ref)) {
    case ARRAY_REF:
        return add_steps(view, TREE_OPERAND(ref, 0), path) && add_subscript(view, ref, path);
    case COMPONENT_REF:
        return add_steps(view, TREE_OPERAND(ref, 0), path) && add_member(ref, path);
    case BIT_FIELD_REF:
    case REALPART_EXPR:
    case IMAGPART_EXPR:
        path->size = 1;
        return add_steps(view, TREE_OPERAND(ref, 0), path);
    case MEM_REF:
        path->pointer = view.node_for(TREE_OPERAND(ref, 0));
        path->offset = int_cst_value(TREE_OPERAND(ref, 1));
        path->pointee_size = size_of_type(TREE_TYPE(ref));
        return path->pointer && absu_hwi(path->offset) <= INT_MAX;
    case VAR_DECL:
    case PARM_DECL:
    case STRING_CST:
        path->object = {ref, name_of_reference(ref), size_of_object(ref),
                        element_size_of(TREE_TYPE(ref)), false};
        return true;
    default:
        return false;
    }
}

bool describe(function_view &view, tree ref, bool is_address, ir_path *path)
{
    *path = ir_path();
    path->size = size_of_type(TREE_TYPE(ref));
    path->name = name_of_reference(ref);
    path->is_address = is_address;
    return add_steps(view, ref, path);
}

} // namespace

int64_t size_of_object(tree base)
{
    if (!DECL_P(base))
        return TREE_CODE(base) == STRING_CST ? size_of_type(TREE_TYPE(base))
                                             : int64_t(SIZE_UNKNOWN);
    const int64_t size = byte_count_of(DECL_SIZE_UNIT(base));
    /* The linker defines such symbols to mark the ends of sections, and another unit may have given
       a flexible member some elements. */
    const bool is_marker = VAR_P(base) && is_global_var(base) &&
                           (DECL_EXTERNAL(base) || DECL_SECTION_NAME(base)) &&
                           size <= element_size_of(TREE_TYPE(base));
    return size <= 0 || is_marker ? int64_t(SIZE_UNKNOWN) : size;
}

const char *name_of_reference(tree ref)
{
    tree decl = TREE_CODE(ref) == COMPONENT_REF ? TREE_OPERAND(ref, 1) : ref;
    return DECL_P(decl) && DECL_NAME(decl) && !DECL_ARTIFICIAL(decl)
               ? IDENTIFIER_POINTER(DECL_NAME(decl))
               : nullptr;
}

bool reaches_member_boundary(tree field, int64_t size)
{
    const int64_t end = byte_count_of(byte_position(field)) + size;
    tree record = DECL_CONTEXT(field);
    for (tree each = field; each; each = next_field(each)) {
        const int64_t start = byte_count_of(byte_position(each));
        if (end == start || end == start + byte_count_of(DECL_SIZE_UNIT(each)))
            return true;
    }
    return end == size_of_type(record);
}

unsigned paths_in(const ir_node *statement, ir_path *paths)
{
    function_view &view = view_of(statement->block);
    unsigned count = 0;
    for_each_reference(gcc_statement(statement), [&](tree ref, bool is_address) {
        count += count < MAX_PATHS && describe(view, ref, is_address, &paths[count]);
    });
    return count;
}

bool path_of_address(ir_function *function, const ir_node *pointer, ir_path *path)
{
    tree value = gcc_value(pointer) ? assigned_value(gcc_value(pointer)) : NULL_TREE;
    return value && TREE_CODE(value) == ADDR_EXPR &&
           describe(view_of(function->entry), TREE_OPERAND(value, 0), true, path);
}
