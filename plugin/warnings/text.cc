#include "plugin/warnings/text.h"

#include "plugin/read/places.h"
#include "plugin/warnings/bodies.h"
#include "plugin/warnings/references.h"
#include "plugin/warnings/walks.h"
#include "plugin/warnings/writes.h"

#include "calls.h"
#include "cgraph.h"
#include "langhooks.h"
#include "stor-layout.h"

namespace
{

/* Beyond this, an initialiser is not turned into bytes. */
const int64_t largest_contents = 1 << 20;

int64_t size_in(tree bytes)
{
    return bytes && tree_fits_shwi_p(bytes) ? tree_to_shwi(bytes) : int64_t(SIZE_UNKNOWN);
}

/* Reads a constant that is small enough for sums and products of such to stay far from overflow. */
bool small_constant(tree value, int64_t *number)
{
    if (!value || !cst_and_fits_in_hwi(value))
        return false;
    *number = TYPE_PRECISION(TREE_TYPE(value)) < POINTER_SIZE && TYPE_UNSIGNED(TREE_TYPE(value))
                  ? int64_t(TREE_INT_CST_LOW(value))
                  : int_cst_value(value);
    return absu_hwi(*number) <= INT_MAX;
}

ir_object object_of(tree base)
{
    if (TREE_CODE(base) == STRING_CST)
        return {base, OBJECT_CONSTANT, size_in(TYPE_SIZE_UNIT(TREE_TYPE(base))), 0, false};
    if (!VAR_P(base) && TREE_CODE(base) != PARM_DECL && TREE_CODE(base) != RESULT_DECL)
        return {nullptr, OBJECT_UNKNOWN, SIZE_UNKNOWN, 0, false};
    const bool is_global = is_global_var(base);
    const bool is_constant = is_global && TREE_READONLY(base) && !TREE_THIS_VOLATILE(base);
    /* Another unit may have given a flexible member some elements. */
    const bool may_be_larger = DECL_EXTERNAL(base) && RECORD_OR_UNION_TYPE_P(TREE_TYPE(base));
    return {base,
            is_constant ? OBJECT_CONSTANT
            : is_global ? OBJECT_STATIC
                        : OBJECT_LOCAL,
            may_be_larger ? int64_t(SIZE_UNKNOWN) : size_in(DECL_SIZE_UNIT(base)), DECL_UID(base),
            !is_global && DECL_ARTIFICIAL(base)};
}

bool is_last_field(tree field)
{
    return TREE_CODE(DECL_CONTEXT(field)) != RECORD_TYPE || !next_field(field);
}

/* SIZE_UNKNOWN if ARRAY may extend past its declared size. */
int64_t declared_size(tree array)
{
    tree type = TREE_TYPE(array);
    const int64_t size = size_in(TYPE_SIZE_UNIT(type));
    const bool is_flexible = TREE_CODE(array) == COMPONENT_REF &&
                             is_last_field(TREE_OPERAND(array, 1)) &&
                             size <= size_in(TYPE_SIZE_UNIT(TREE_TYPE(type)));
    return is_flexible ? int64_t(SIZE_UNKNOWN) : size;
}

/* REF is a member or an element. */
void mark_part(tree ref, ir_address *address)
{
    if (TREE_CODE(TREE_TYPE(ref)) != ARRAY_TYPE)
        return;
    /* A member of variable length still keeps its strings apart from the others'. */
    tree size = TYPE_SIZE_UNIT(TREE_TYPE(ref));
    const bool varies = TREE_CODE(ref) == COMPONENT_REF && size && !TREE_CONSTANT(size);
    address->part_size = varies ? INT_MAX : declared_size(ref);
    address->part_offset = address->offset.constant;
    address->part_indices = address->offset.count;
}

bool add_bytes(ir_address *address, int64_t bytes)
{
    address->offset.constant += bytes;
    return address->offset.constant == int64_t(address->offset.constant);
}

bool add_element(function_view &view, tree ref, ir_address *address)
{
    int64_t stride = 0, first = 0, index = 0;
    if (!small_constant(array_ref_element_size(ref), &stride) ||
        !small_constant(array_ref_low_bound(ref), &first))
        return false;
    if (!small_constant(TREE_OPERAND(ref, 1), &index)) {
        if (!ir_sum_add(&address->offset, view.node_for(TREE_OPERAND(ref, 1)), stride,
                        SUM_CAPACITY))
            return false;
        index = 0;
    }
    return add_bytes(address, (index - first) * stride);
}

bool add_member(function_view &view, tree ref, ir_address *address)
{
    tree field = TREE_OPERAND(ref, 1);
    int64_t bytes = 0;
    if (small_constant(byte_position(field), &bytes))
        return add_bytes(address, bytes);
    /* After a member of variable length, the offset is an operand, in units of its alignment. */
    return TREE_OPERAND(ref, 2) && small_constant(DECL_FIELD_BIT_OFFSET(field), &bytes) &&
           ir_sum_add(&address->offset, view.node_for(TREE_OPERAND(ref, 2)),
                      DECL_OFFSET_ALIGN(field) / BITS_PER_UNIT, SUM_CAPACITY) &&
           add_bytes(address, bytes / BITS_PER_UNIT);
}

bool add_reference(function_view &view, tree ref, ir_address *address)
{
    auto_vec<tree, 8> components;
    for (;; ref = TREE_OPERAND(TREE_OPERAND(ref, 0), 0)) {
        for (; handled_component_p(ref); ref = TREE_OPERAND(ref, 0))
            components.safe_push(ref);
        if (TREE_CODE(ref) != MEM_REF)
            break;
        components.safe_push(ref);
        if (TREE_CODE(TREE_OPERAND(ref, 0)) != ADDR_EXPR)
            break;
    }
    if (TREE_CODE(ref) == MEM_REF)
        address->pointer = view.node_for(TREE_OPERAND(ref, 0));
    else
        address->object = object_of(ref);
    while (!components.is_empty()) {
        tree step = components.pop();
        const bool is_added =
            TREE_CODE(step) == ARRAY_REF ? add_element(view, step, address)
            : TREE_CODE(step) == MEM_REF
                ? add_bytes(address, int_cst_value(TREE_OPERAND(step, 1)))
                : TREE_CODE(step) == COMPONENT_REF && add_member(view, step, address);
        if (!is_added)
            return false;
        if (TREE_CODE(step) != MEM_REF)
            mark_part(step, address);
    }
    return address->pointer || address->object.handle;
}

bool describe(function_view &view, tree ref, ir_address *address)
{
    *address = ir_address();
    address->part_size = SIZE_UNKNOWN;
    address->size = size_in(TYPE_SIZE_UNIT(TREE_TYPE(ref)));
    return add_reference(view, ref, address);
}

bool address_taken(ir_function *function, const ir_node *pointer, ir_address *address)
{
    tree value = gcc_value(pointer);
    if (!value)
        return false;
    gcall *call = safe_dyn_cast<gcall *>(definition_of(value));
    const unsigned flags = call ? gimple_call_return_flags(call) : 0;
    if ((flags & ERF_RETURNS_ARG) && (flags & ERF_RETURN_ARG_MASK) < gimple_call_num_args(call)) {
        *address = ir_address();
        address->part_size = SIZE_UNKNOWN;
        address->pointer =
            view_of(function->entry).node_for(gimple_call_arg(call, flags & ERF_RETURN_ARG_MASK));
        return address->pointer;
    }
    value = assigned_value(value);
    return TREE_CODE(value) == ADDR_EXPR &&
           describe(view_of(function->entry), TREE_OPERAND(value, 0), address);
}

bool address_accessed(const ir_node *access, ir_address *address)
{
    return describe(view_of(access->block), reference_of(access), address);
}

bool structure_moved(const ir_node *node, ir_address *target, ir_address *source)
{
    gimple *statement = gcc_statement(node);
    const greturn *exit = dyn_cast<greturn *>(statement);
    tree to = gimple_get_lhs(statement);
    tree from = exit                                ? gimple_return_retval(exit)
                : gimple_assign_single_p(statement) ? gimple_assign_rhs1(statement)
                                                    : NULL_TREE;
    target->size = source->size = SIZE_UNKNOWN;
    function_view &view = view_of(node->block);
    return (to || from) && RECORD_OR_UNION_TYPE_P(TREE_TYPE(to ? to : from)) &&
           (!to || describe(view, to, target)) && (!from || describe(view, from, source));
}

unsigned subscripts_in(const ir_node *node, ir_subscript *subscripts, unsigned limit)
{
    gimple *statement = node->kind == IR_ASSUME ? nullptr : gcc_statement(node);
    unsigned count = 0;
    for (unsigned i = 0; statement && i < gimple_num_ops(statement); i++) {
        tree ref = gimple_op(statement, i);
        if (ref && TREE_CODE(ref) == ADDR_EXPR)
            ref = TREE_OPERAND(ref, 0);
        for (; ref && handled_component_p(ref) && count < limit; ref = TREE_OPERAND(ref, 0)) {
            if (TREE_CODE(ref) != ARRAY_REF || TREE_CODE(TREE_OPERAND(ref, 1)) != SSA_NAME ||
                !integer_zerop(array_ref_low_bound(ref)))
                continue;
            const int64_t size = declared_size(TREE_OPERAND(ref, 0));
            const int64_t stride = size_in(TYPE_SIZE_UNIT(TREE_TYPE(ref)));
            ir_node *index = view_of(node->block).node_for(TREE_OPERAND(ref, 1));
            if (size > 0 && stride > 0 && index)
                subscripts[count++] = {index, size / stride};
        }
    }
    return count;
}

ir_constant_cache constants;

/* Writes VALUE into the ROOM bytes at OUT, which are zero. */
bool encode(tree value, unsigned char *out, int64_t room)
{
    const int64_t size = size_in(TYPE_SIZE_UNIT(TREE_TYPE(value)));
    if (size < 0 || size > room)
        return false;
    if (native_encode_initializer(value, out, int(size)) == size)
        return true;
    memset(out, TREE_CODE(value) == CONSTRUCTOR ? 0 : UCHAR_MAX, size);
    if (TREE_CODE(value) != CONSTRUCTOR)
        return !AGGREGATE_TYPE_P(TREE_TYPE(value));
    int64_t next = 0;
    for (unsigned i = 0; i < CONSTRUCTOR_NELTS(value); i++) {
        tree index = CONSTRUCTOR_ELT(value, i)->index, item = CONSTRUCTOR_ELT(value, i)->value;
        int64_t first = next, last = next, stride = 1;
        if (TREE_CODE(TREE_TYPE(value)) == ARRAY_TYPE) {
            const bool is_range = index && TREE_CODE(index) == RANGE_EXPR;
            if (!small_constant(TYPE_SIZE_UNIT(TREE_TYPE(TREE_TYPE(value))), &stride) ||
                (index && (!small_constant(is_range ? TREE_OPERAND(index, 0) : index, &first) ||
                           !small_constant(is_range ? TREE_OPERAND(index, 1) : index, &last))))
                return false;
        } else if (index && TREE_CODE(index) == FIELD_DECL && DECL_BIT_FIELD(index)) {
            /* No string lies there. */
            continue;
        } else if (index && TREE_CODE(index) == FIELD_DECL &&
                   small_constant(byte_position(index), &first)) {
            last = first;
        } else {
            return false;
        }
        for (next = first; next <= last; next++)
            if (next < 0 || !encode(item, out + next * stride, size - next * stride))
                return false;
    }
    return true;
}

/* CONTENTS is null for zeros. */
ir_bytes bytes_of(arena *memory, tree contents, int64_t size)
{
    if (contents == error_mark_node || size < 0)
        return {};
    if (contents && TREE_CODE(contents) == STRING_CST)
        return {TREE_STRING_POINTER(contents), TREE_STRING_LENGTH(contents)};
    if (!contents || initializer_zerop(contents))
        return {"", 0};
    if (size > largest_contents)
        return {};
    auto_vec<unsigned char, 64> encoded;
    encoded.safe_grow_cleared(size);
    if (!encode(contents, encoded.address(), size))
        return {};
    while (size && !encoded[size - 1])
        size--;
    return {static_cast<char *>(memcpy(ARENA_NEW(memory, char, size + 1), encoded.address(), size)),
            size};
}

tree contents_of(const ir_object *object)
{
    tree base = static_cast<tree>(object->handle);
    if (object->kind == OBJECT_STATIC && is_private_variable(base))
        return DECL_INITIAL(base);
    return TREE_CODE(base) == STRING_CST ? base : ctor_for_folding(base);
}

ir_bytes object_bytes(ir_function *function, const ir_object *object)
{
    tree contents = contents_of(object);
    if (!contents || TREE_CODE(contents) != CONSTRUCTOR)
        return bytes_of(ir_arena(function), contents, object->size);
    ir_bytes *kept = static_cast<ir_bytes *>(map_get(&constants.contents, object->id));
    if (!kept) {
        kept = ARENA_NEW(&constants.memory, ir_bytes, 1);
        *kept = bytes_of(&constants.memory, contents, object->size);
        map_add(&constants.contents, &constants.memory, object->id, kept);
    }
    return *kept;
}

ir_bytes stored_bytes(const ir_node *store)
{
    ir_function *function = store->block->function;
    tree value = gimple_assign_rhs1(gcc_statement(store));
    if (VAR_P(value) && TREE_READONLY(value) && is_global_var(value)) {
        const ir_object source = object_of(value);
        return object_bytes(function, &source);
    }
    if (!CONSTANT_CLASS_P(value) && TREE_CODE(value) != CONSTRUCTOR)
        return {};
    return bytes_of(ir_arena(function), value,
                    size_in(TYPE_SIZE_UNIT(TREE_TYPE(reference_of(store)))));
}

ir_node *pointer_in(const ir_node *load, const ir_object *object, int64_t offset)
{
    tree contents = contents_of(object);
    if (!contents || contents == error_mark_node)
        return nullptr;
    tree value =
        constant_at(TREE_TYPE(gcc_value(load)), contents, offset, POINTER_SIZE / BITS_PER_UNIT);
    /* GCC's folder is slower, but also finds an entry among many with designated initialisers. */
    if (!value)
        value = fold_ctor_reference(TREE_TYPE(gcc_value(load)), contents, offset * BITS_PER_UNIT,
                                    POINTER_SIZE, static_cast<tree>(object->handle));
    if (!value)
        return nullptr;
    STRIP_NOPS(value);
    return view_of(load->block).node_for(value);
}

unsigned wide_character_size()
{
    return WCHAR_TYPE_SIZE / BITS_PER_UNIT;
}

const char *readable(ir_function *function, const char *text)
{
    if (lang_hooks.to_target_charset('%') == '%')
        return text;
    char ours[UCHAR_MAX + 1];
    memset(ours, '?', sizeof ours);
    for (char letter = ' '; letter <= '~'; letter++)
        ours[lang_hooks.to_target_charset(letter) & UCHAR_MAX] = letter;
    char *copy = ARENA_NEW(ir_arena(function), char, strlen(text) + 1);
    for (size_t i = 0; text[i]; i++)
        copy[i] = ours[text[i] & UCHAR_MAX];
    return copy;
}

unsigned measures_in(memory_state state, ir_node **calls, unsigned limit)
{
    const unsigned use_limit = 256;
    unsigned count = 0, seen = 0;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, static_cast<tree>(state.handle)) {
        gimple *user = USE_STMT(use);
        if (count == limit || (!is_gimple_debug(user) && seen++ == use_limit))
            break;
        const bool measures = gimple_call_builtin_p(user, BUILT_IN_STRLEN) ||
                              gimple_call_builtin_p(user, BUILT_IN_STRNLEN);
        tree result = measures ? gimple_call_lhs(user) : NULL_TREE;
        if (result && TREE_CODE(result) == SSA_NAME)
            calls[count++] = view_of(state.block).node_for(result);
    }
    return count;
}

bool may_write_through(const ir_node *call, unsigned argument)
{
    return argument_may_be_written(gcc_statement(call), argument);
}

bool points_at_bytes(const ir_node *pointer)
{
    tree target = TREE_TYPE(TREE_TYPE(gcc_value(pointer)));
    return INTEGRAL_TYPE_P(target) && TYPE_PRECISION(target) == BITS_PER_UNIT;
}

bool keeps_read_only(const ir_node *node)
{
    gimple *statement = gcc_statement(node);
    tree holder = node->kind == IR_RETURN ? DECL_RESULT(cfun->decl)
                  : node->kind == IR_PHI  ? gcc_value(node)
                                          : gimple_get_lhs(statement);
    return POINTER_TYPE_P(TREE_TYPE(holder)) && TYPE_READONLY(TREE_TYPE(TREE_TYPE(holder)));
}

unsigned size_arguments(const ir_node *node, unsigned *arguments)
{
    gimple *call = gcc_statement(node);
    if (gimple_alloca_call_p(call) && node->arity) {
        arguments[0] = 0;
        return 1;
    }
    unsigned count = 0;
    for (tree list = allocation_arguments(call); list && count < 2; list = TREE_CHAIN(list)) {
        arguments[count] = TREE_INT_CST_LOW(TREE_VALUE(list)) - 1;
        if (arguments[count++] >= node->arity)
            return 0;
    }
    return count;
}

bool declared_format(const ir_node *call, int *format, int *first)
{
    tree attribute = printf_attribute(gimple_call_fntype(gcc_statement(call)));
    if (!attribute)
        return false;
    tree numbers = TREE_CHAIN(TREE_VALUE(attribute));
    *format = int(TREE_INT_CST_LOW(TREE_VALUE(numbers))) - 1;
    *first = int(TREE_INT_CST_LOW(TREE_VALUE(TREE_CHAIN(numbers)))) - 1;
    return true;
}

const ir_guess_reader gimple_guess_reader = {
    address_taken,  address_accessed, structure_moved,   subscripts_in,       object_bytes,
    stored_bytes,   &constants,       pointer_in,        wide_character_size, readable,
    writer_of,      measures_in,      may_write_through, points_at_bytes,     keeps_read_only,
    size_arguments, declared_format,  visit_callee,      visit_sources,       visit_callers,
    visit_users,    is_own,           calls_given,       reference_loaded,    reference_passed,
};

const view_hooks guessing_hooks = {
    .first_of = [](function_view &view, tree value) { return repeats_in(view).first_of(value); },
    .are_same = [](function_view &view, tree a, tree b) { return repeats_in(view).are_same(a, b); },
    .may_change = [](function_view &view, gimple *statement,
                     tree ref) { return is_expected_to_change(repeats_in(view), statement, ref); },
};

} // namespace

warning_view::warning_view(function *fun) : function_view(fun, false)
{
    ir.guesses = &gimple_guess_reader;
    ir.trusts_printf = true;
    /* A sanitizer does not change what the programmer meant. */
    ir.survives_faults = false;
    hooks = &guessing_hooks;
    ignores_overflow_checks = true;
    accepts_any_arguments = true;
    is_never_edited = true;
}

tree allocation_arguments(const gimple *call)
{
    tree type = gimple_call_fntype(call);
    tree attribute = type ? lookup_attribute("alloc_size", TYPE_ATTRIBUTES(type)) : NULL_TREE;
    return attribute ? TREE_VALUE(attribute) : NULL_TREE;
}

tree printf_attribute(tree function_type)
{
    for (tree attribute = function_type ? TYPE_ATTRIBUTES(function_type) : NULL_TREE;
         (attribute = lookup_attribute("format", attribute)); attribute = TREE_CHAIN(attribute)) {
        tree words = TREE_VALUE(attribute);
        tree language = list_length(words) == 3 ? TREE_VALUE(words) : NULL_TREE;
        if (language && TREE_CODE(language) == IDENTIFIER_NODE &&
            (is_attribute_p("printf", canonicalize_attr_name(language)) ||
             is_attribute_p("gnu_printf", canonicalize_attr_name(language))) &&
            tree_fits_shwi_p(TREE_VALUE(TREE_CHAIN(words))) &&
            tree_fits_shwi_p(TREE_VALUE(TREE_CHAIN(TREE_CHAIN(words)))))
            return attribute;
    }
    return NULL_TREE;
}
