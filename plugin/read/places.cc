#include "plugin/read/places.h"

#include "plugin/program/notes.h"
#include "plugin/read/program.h"

#include "cgraph.h"

namespace
{

/* Keeps sums of offsets far from overflow. */
const HOST_WIDE_INT offset_limit = HOST_WIDE_INT_1 << 31;

bool small_constant(tree value, HOST_WIDE_INT *number)
{
    if (!value || TREE_CODE(value) != INTEGER_CST || TYPE_PRECISION(TREE_TYPE(value)) > 128)
        return false;
    /* Offsets are unsigned, and stand for negative numbers too. */
    bool is_offset = TYPE_PRECISION(TREE_TYPE(value)) >= POINTER_SIZE;
    widest_int wide =
        widest_int::from(wi::to_wide(value), is_offset ? SIGNED : TYPE_SIGN(TREE_TYPE(value)));
    *number = wi::fits_shwi_p(wide) ? wide.to_shwi() : offset_limit;
    return *number > -offset_limit && *number < offset_limit;
}

bool has_small_offset(const ir_place *place)
{
    return place->offset.constant > -offset_limit && place->offset.constant < offset_limit;
}

bool add_index(function_view &view, ir_place *place, tree index, HOST_WIDE_INT stride)
{
    HOST_WIDE_INT fixed = 0;
    if (small_constant(index, &fixed)) {
        place->offset.constant += fixed * stride;
        return has_small_offset(place);
    }
    ir_node *value = TREE_CODE(index) == SSA_NAME ? view.node_for(index) : nullptr;
    ir_sum &sum = place->offset;
    if (!value || value->op.type->precision > 64 || !ir_sum_add(&sum, value, stride, MAX_INDICES))
        return false;
    /* The walk meets the innermost dimension first, so each new index goes to the front. */
    for (unsigned i = sum.count - 1; i > 0; i--)
        std::swap(sum.addends[i], sum.addends[i - 1]);
    return true;
}

/* The variable that REF names, or else REF.  Under LTO a reference keeps the type that its own file
   has declared, which may be another copy of a structure, or an array without its length. */
tree as_variable(tree ref)
{
    if (TREE_CODE(ref) != MEM_REF || TREE_CODE(TREE_OPERAND(ref, 0)) != ADDR_EXPR ||
        !integer_zerop(TREE_OPERAND(ref, 1)) || !in_lto_p)
        return ref;
    tree variable = TREE_OPERAND(TREE_OPERAND(ref, 0), 0);
    tree declared = TREE_TYPE(ref), defined = TREE_TYPE(variable);
    if (TREE_CODE(declared) == ARRAY_TYPE && TREE_CODE(defined) == ARRAY_TYPE &&
        !TYPE_SIZE(declared)) {
        declared = TREE_TYPE(declared);
        defined = TREE_TYPE(defined);
    }
    return VAR_P(variable) && types_compatible_p(declared, defined) ? variable : ref;
}

/* Each unit of a Fortran program may lay its own structure over a common block. */
bool selects_own_member(tree component)
{
    tree type = TREE_TYPE(TREE_OPERAND(component, 0));
    tree owner = DECL_CONTEXT(TREE_OPERAND(component, 1));
    return TREE_CODE(type) == RECORD_TYPE && owner && types_compatible_p(owner, type);
}

/* Whether ARRAY is a member of length 0 or 1, or of none.  By custom it stands for whatever follows
   it, which may be members of an enclosing structure. */
bool is_open_ended(tree array)
{
    tree size = TYPE_SIZE(TREE_TYPE(array));
    return TREE_CODE(array) == COMPONENT_REF &&
           (!size || integer_zerop(size) ||
            tree_int_cst_equal(size, TYPE_SIZE(TREE_TYPE(TREE_TYPE(array)))));
}

bool add_component(function_view &view, ir_place *place, tree ref)
{
    HOST_WIDE_INT bytes = 0, low = 0;
    if (TREE_CODE(ref) == COMPONENT_REF) {
        tree field = TREE_OPERAND(ref, 1);
        if (DECL_BIT_FIELD_TYPE(field) || TREE_CODE(DECL_FIELD_OFFSET(field)) != INTEGER_CST ||
            !small_constant(byte_position(field), &bytes))
            return false;
        place->offset.constant += bytes;
        return true;
    }
    /* The size of an object that ends in a flexible array may leave the array out. */
    if (TREE_CODE(ref) != ARRAY_REF ||
        !small_constant(TYPE_SIZE_UNIT(TREE_TYPE(as_variable(TREE_OPERAND(ref, 0)))), &bytes) ||
        !bytes || !small_constant(array_ref_element_size(ref), &bytes) || bytes <= 0 ||
        !small_constant(array_ref_low_bound(ref), &low))
        return false;
    place->offset.constant -= low * bytes;
    return has_small_offset(place) && add_index(view, place, TREE_OPERAND(ref, 1), bytes);
}

/* If POINTER is a fixed address plus a number of bytes, the addition; otherwise null. */
gimple *offset_from_object(tree pointer)
{
    gimple *sum = TREE_CODE(pointer) == SSA_NAME ? SSA_NAME_DEF_STMT(pointer) : nullptr;
    return sum && is_gimple_assign(sum) && gimple_assign_rhs_code(sum) == POINTER_PLUS_EXPR &&
                   TREE_CODE(gimple_assign_rhs1(sum)) == ADDR_EXPR
               ? sum
               : nullptr;
}

/* Sets PLACE's offset and indices within OBJECT. */
bool locate(function_view &view, ir_place *place, tree ref, tree object)
{
    while (ref != object) {
        HOST_WIDE_INT bytes = 0;
        if (handled_component_p(ref)) {
            if (!add_component(view, place, ref))
                return false;
            ref = TREE_OPERAND(ref, 0);
            continue;
        }
        if (TREE_CODE(ref) != MEM_REF || !small_constant(TREE_OPERAND(ref, 1), &bytes))
            return false;
        place->offset.constant += bytes;
        tree address = TREE_OPERAND(ref, 0);
        if (gimple *sum = offset_from_object(address)) {
            if (!add_index(view, place, gimple_assign_rhs2(sum), 1))
                return false;
            address = gimple_assign_rhs1(sum);
        }
        ref = TREE_OPERAND(address, 0);
    }
    return true;
}

/* Sets *CONTENTS to null for all zeros. */
bool find_contents(tree object, object_kind kind, tree *contents)
{
    if (TREE_CODE(object) == STRING_CST) {
        *contents = object;
    } else if (kind == OBJECT_CONSTANT) {
        *contents = constant_contents(object);
    } else {
        varpool_node *variable = varpool_node::get(object);
        *contents = variable && !DECL_EXTERNAL(object) ? DECL_INITIAL(object) : error_mark_node;
    }
    return *contents != error_mark_node;
}

/* Whether some part of TYPE has reverse scalar storage order. */
bool has_reversed_part(tree type)
{
    if (!AGGREGATE_TYPE_P(type) || TYPE_REVERSE_STORAGE_ORDER(type))
        return AGGREGATE_TYPE_P(type);
    if (TREE_CODE(type) == ARRAY_TYPE)
        return has_reversed_part(TREE_TYPE(type));
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && has_reversed_part(TREE_TYPE(field)))
            return true;
    return false;
}

/* Whether the initialiser at POSITION in ARRAY is for exactly the element with that index. */
bool is_in_place(tree array, unsigned position)
{
    if (is_run_of_elements(CONSTRUCTOR_ELT(array, position)->value))
        return false;
    tree index = CONSTRUCTOR_ELT(array, position)->index, domain = TYPE_DOMAIN(TREE_TYPE(array));
    return domain && integer_zerop(TYPE_MIN_VALUE(domain)) && index &&
           TREE_CODE(index) == INTEGER_CST && wi::to_wide(index) == position;
}

/* Sets *ELEMENT to the initialiser at POSITION in ARRAY, null for zeros.  False if that would take
   a long search. */
bool find_element(tree array, HOST_WIDE_INT position, tree *element)
{
    const unsigned longest_search = 64, count = CONSTRUCTOR_NELTS(array);
    if (is_in_place(array, MIN(position, count - 1))) {
        *element = position < count ? CONSTRUCTOR_ELT(array, position)->value : NULL_TREE;
        return true;
    }
    tree domain = TYPE_DOMAIN(TREE_TYPE(array));
    HOST_WIDE_INT low = 0;
    if (count > longest_search || !domain || !small_constant(TYPE_MIN_VALUE(domain), &low))
        return false;
    *element = get_array_ctor_element_at_index(array, low + position);
    return true;
}

/* Moves *CONTENTS and *OFFSET to the member that holds the SIZE bytes at *OFFSET; *CONTENTS becomes
   null if no member overlaps them.  False if they are not all in one member. */
bool enter_member(tree *contents, HOST_WIDE_INT *offset, HOST_WIDE_INT size)
{
    const HOST_WIDE_INT first = *offset * BITS_PER_UNIT, end = first + size * BITS_PER_UNIT;
    tree found = NULL_TREE, field, value;
    unsigned i;
    FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS(*contents), i, field, value) {
        if (!field || TREE_CODE(field) != FIELD_DECL)
            return false;
        const HOST_WIDE_INT start = int_bit_position(field);
        /* A flexible array has no size. */
        const HOST_WIDE_INT stop = tree_fits_shwi_p(DECL_SIZE(field))
                                       ? start + tree_to_shwi(DECL_SIZE(field))
                                       : HOST_WIDE_INT_MAX;
        if (MAX(start, first) >= MIN(stop, end))
            continue;
        if (found || DECL_BIT_FIELD_TYPE(field) || start > first || stop < end)
            return false;
        found = value;
        *offset -= start / BITS_PER_UNIT;
    }
    *contents = found;
    return true;
}

/* Descends to the scalar or the string that holds the SIZE bytes at *OFFSET, or to null for zeros.
   GCC's folder would search each array from its start, and misreads bytes that span two
   elements. */
bool enter_aggregates(tree *contents, HOST_WIDE_INT *offset, HOST_WIDE_INT size)
{
    while (*contents && TREE_CODE(*contents) == CONSTRUCTOR && CONSTRUCTOR_NELTS(*contents)) {
        tree type = TREE_TYPE(*contents), element = NULL_TREE;
        if (TREE_CODE(type) != ARRAY_TYPE) {
            if (!enter_member(contents, offset, size))
                return false;
            continue;
        }
        const HOST_WIDE_INT stride = int_size_in_bytes(TREE_TYPE(type));
        if (stride <= 0 || *offset % stride + size > stride ||
            !find_element(*contents, *offset / stride, &element))
            return false;
        if (element && is_run_of_elements(element))
            break;
        *contents = element;
        *offset %= stride;
    }
    return true;
}

} // namespace

tree reference_of(const ir_node *access)
{
    gimple *statement = gcc_statement(access);
    return access->kind == IR_STORE ? gimple_assign_lhs(statement) : gimple_assign_rhs1(statement);
}

bool is_plain_access(gimple *statement, tree ref)
{
    return gimple_assign_single_p(statement) && gimple_vuse(statement) &&
           !gimple_has_volatile_ops(statement) && !reverse_storage_order_for_component_p(ref);
}

tree inlined_restrict_base(tree ref)
{
    while (handled_component_p(ref))
        ref = TREE_OPERAND(ref, 0);
    const bool is_indirect = TREE_CODE(ref) == MEM_REF || TREE_CODE(ref) == TARGET_MEM_REF;
    return is_indirect && MR_DEPENDENCE_CLIQUE(ref) > 1 ? ref : NULL_TREE;
}

uint64_t slot_of_decl(tree decl)
{
    return map_pair(DECL_UID(decl) + 1, 0);
}

uint64_t slot_of_reference(tree ref)
{
    /* An unnamed member is the representative that GCC lays over several bit-fields. */
    if (!is_gimple_reg_type(TREE_TYPE(ref)) ||
        (TREE_CODE(ref) == COMPONENT_REF && !DECL_NAME(TREE_OPERAND(ref, 1))))
        return 0;
    HOST_WIDE_INT position = 0;
    for (ref = as_variable(ref); !VAR_P(ref); ref = as_variable(TREE_OPERAND(ref, 0))) {
        HOST_WIDE_INT bits = 0;
        if (TREE_CODE(ref) == ARRAY_REF && !is_open_ended(TREE_OPERAND(ref, 0)))
            continue;
        if (TREE_CODE(ref) != COMPONENT_REF || !selects_own_member(ref) ||
            TREE_CODE(DECL_FIELD_OFFSET(TREE_OPERAND(ref, 1))) != INTEGER_CST ||
            !small_constant(bit_position(TREE_OPERAND(ref, 1)), &bits))
            return 0;
        position += bits;
    }
    return position < offset_limit ? slot_of_decl(ref) + position : 0;
}

void set_contents(const ir_node *access, ir_place *place, tree object, tree contents)
{
    tree ref = reference_of(access);
    place->contents = contents;
    place->has_contents = access->op.type && access->op.type->kind != TYPE_POINTER;
    if (!contents || !place->has_contents)
        return;
    tree size = DECL_P(object) ? DECL_SIZE_UNIT(object) : TYPE_SIZE_UNIT(TREE_TYPE(object));
    HOST_WIDE_INT object_size = 0, access_size = 0;
    place->has_contents = small_constant(size, &object_size) &&
                          small_constant(TYPE_SIZE_UNIT(TREE_TYPE(ref)), &access_size) &&
                          !has_reversed_part(TREE_TYPE(object)) &&
                          locate(view_of(access->block), place, ref, object);
    place->object_size = object_size;
    place->size = access_size;
}

bool place_of(const ir_node *access, ir_place *place)
{
    tree ref = reference_of(access);
    if (!is_plain_access(gcc_statement(access), ref))
        return false;
    place->kind = OBJECT_UNKNOWN;
    tree object = get_base_address(ref);
    gimple *sum = object && TREE_CODE(object) == MEM_REF
                      ? offset_from_object(TREE_OPERAND(object, 0))
                      : nullptr;
    if (sum)
        object = get_base_address(TREE_OPERAND(gimple_assign_rhs1(sum), 0));
    bool is_literal = object && TREE_CODE(object) == STRING_CST;
    if (!is_literal && (!object || !VAR_P(object) || DECL_HARD_REGISTER(object)))
        return true;
    bool is_constant = is_literal || (is_global_var(object) && TREE_READONLY(object));
    /* `&object + offset` is followed only into a constant.  For other objects, the walk over stores
       needs a reference that names the object itself. */
    if (sum && !is_constant)
        return true;
    /* With an inlined `restrict`, the alias oracle would skip stores from earlier iterations, which
       belong to earlier calls and may alias. */
    if (access->kind == IR_LOAD && !is_constant && inlined_restrict_base(ref))
        return true;

    *place = ir_place();
    place->kind = is_constant             ? OBJECT_CONSTANT
                  : is_global_var(object) ? OBJECT_STATIC
                                          : OBJECT_LOCAL;
    place->object = is_literal ? 0 : DECL_UID(object) + 1;
    /* LTO makes a variable public again if several partitions use it. */
    if (place->kind == OBJECT_STATIC && (!TREE_PUBLIC(object) || has_note(object, NOTE_MEMBERS)))
        place->slot = slot_of_reference(ref);
    tree contents = NULL_TREE;
    if ((is_constant || place->slot) && find_contents(object, place->kind, &contents))
        set_contents(access, place, object, contents);
    return true;
}

tree constant_at(tree type, tree contents, HOST_WIDE_INT offset, HOST_WIDE_INT size)
{
    if (!enter_aggregates(&contents, &offset, size))
        return NULL_TREE;
    return contents ? fold_ctor_reference(type, contents, offset * BITS_PER_UNIT,
                                          size * BITS_PER_UNIT, NULL_TREE)
                    : build_zero_cst(type);
}

range initial_value(const ir_node *access, const ir_place *place, int64_t offset)
{
    tree value = constant_at(TREE_TYPE(reference_of(access)), static_cast<tree>(place->contents),
                             offset, place->size);
    if (!value || (TREE_CODE(value) != INTEGER_CST && TREE_CODE(value) != REAL_CST))
        return nullptr;
    const ir_node *constant = view_of(access->block).node_for(value);
    return constant && constant->op.type == access->op.type ? constant->known : nullptr;
}
