#include "plugin/warnings/writes.h"

#include "plugin/warnings/bodies.h"
#include "plugin/warnings/walks.h"

namespace
{

/* Statements and members looked at for one answer, and steps back from one pointer. */
enum { MAX_STEPS = 256, MAX_POINTER_STEPS = 8 };

/* A part of memory.  REF is null if only a pointer into it is known. */
struct memory_part {
    tree ref, type;
    /* The variable that it lies in, or the pointer that leads there. */
    tree root;
};

memory_part part_behind(tree pointer)
{
    for (unsigned i = 0; i < MAX_POINTER_STEPS; i++) {
        const gassign *step = computation_of(pointer);
        if (!step || !POINTER_TYPE_P(TREE_TYPE(gimple_assign_rhs1(step))))
            break;
        pointer = gimple_assign_rhs1(step);
    }
    if (TREE_CODE(pointer) != ADDR_EXPR)
        return {NULL_TREE, TREE_TYPE(TREE_TYPE(pointer)), pointer};
    tree ref = TREE_OPERAND(pointer, 0), inner = pointer_under(ref);
    return {ref, TREE_TYPE(ref), inner ? inner : get_base_address(ref)};
}

memory_part part_of(tree ref)
{
    tree pointer = pointer_under(ref);
    return {ref, TREE_TYPE(ref), pointer ? part_behind(pointer).root : get_base_address(ref)};
}

bool are_alike(tree a, tree b)
{
    a = strip_array_types(a);
    b = strip_array_types(b);
    if (INTEGRAL_TYPE_P(a) && INTEGRAL_TYPE_P(b))
        return TYPE_MODE(a) == TYPE_MODE(b);
    return (POINTER_TYPE_P(a) && POINTER_TYPE_P(b)) || types_compatible_p(a, b);
}

/* The member or variable that REF is, or is an element of; null if it has no name. */
tree name_of_part(tree ref)
{
    while (ref && TREE_CODE(ref) == ARRAY_REF)
        ref = TREE_OPERAND(ref, 0);
    if (ref && TREE_CODE(ref) == COMPONENT_REF)
        return TREE_OPERAND(ref, 1);
    return ref && DECL_P(ref) ? ref : NULL_TREE;
}

/* Whether REF is made of members of structures, and elements of those, alone. */
bool is_plain_member(tree ref)
{
    bool has_member = false;
    for (; ref && handled_component_p(ref); ref = TREE_OPERAND(ref, 0)) {
        if (TREE_CODE(ref) == ARRAY_REF)
            continue;
        if (TREE_CODE(ref) != COMPONENT_REF ||
            TREE_CODE(TREE_TYPE(TREE_OPERAND(ref, 0))) != RECORD_TYPE)
            return false;
        has_member = true;
    }
    return has_member;
}

/* Asks whether one place may be changed; or, if none is given, whether any may. */
class change_search
{
  public:
    change_search() = default;

    change_search(repeat_finder &names, tree ref) : names(&names), place(part_of(ref))
    {
    }

    bool by_statement(const gimple *statement, function *callee);
    bool by_body(function *body);

  private:
    bool holds(tree outer, tree inner);
    bool shares_root(const memory_part &other, function *callee) const;
    bool by_write(const memory_part &written, function *callee);
    bool is_handed_over(const gimple *call) const;
    bool is_out_of_reach(const gimple *call) const;
    bool by_call(const gimple *call, function *callee);

    repeat_finder *const names = nullptr;
    const memory_part place = {};
    /* Whether the callee being scanned was passed a pointer to the place's object. */
    bool was_handed_over = false;
    unsigned steps_left = MAX_STEPS;
};

bool change_search::holds(tree outer, tree inner)
{
    if (!steps_left || are_alike(outer, inner))
        return true;
    steps_left--;
    outer = strip_array_types(outer);
    for (tree field = RECORD_OR_UNION_TYPE_P(outer) ? TYPE_FIELDS(outer) : NULL_TREE; field;
         field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && holds(TREE_TYPE(field), inner))
            return true;
    return false;
}

/* CALLEE, here and below, is the function being scanned; null for the place's own function. */
bool change_search::shares_root(const memory_part &other, function *callee) const
{
    if (!names || !other.root || !place.root)
        return true;
    if (callee)
        return DECL_P(other.root) ? other.root == place.root : was_handed_over;
    return names->are_same(other.root, place.root);
}

bool change_search::by_write(const memory_part &written, function *callee)
{
    if (callee && written.root && auto_var_in_fn_p(written.root, callee->decl))
        return false;
    if (!names)
        return true;
    if (shares_root(written, callee)) {
        if (!is_plain_member(written.ref) || !is_plain_member(place.ref))
            return true;
    } else if (DECL_P(written.root) && DECL_P(place.root)) {
        return false;
    }
    tree name = name_of_part(written.ref);
    for (tree part = place.ref;; part = TREE_OPERAND(part, 0)) {
        tree part_name = name_of_part(part);
        if (name && part_name ? name == part_name : are_alike(written.type, TREE_TYPE(part)))
            return true;
        if (!handled_component_p(part))
            return !DECL_P(part) && holds(written.type, TREE_TYPE(part));
    }
}

bool change_search::is_handed_over(const gimple *call) const
{
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        if (POINTER_TYPE_P(TREE_TYPE(argument)) && shares_root(part_behind(argument), nullptr))
            return true;
    }
    return false;
}

/* Whether CALL, whose body is not available, can reach the place only through its arguments. */
bool change_search::is_out_of_reach(const gimple *call) const
{
    tree callee = gimple_call_fndecl(call), root = place.root;
    if (gimple_call_internal_p(call) || (callee && fndecl_built_in_p(callee)))
        return true;
    /* Not for a pointer: wrongly assuming that it is still null would give a false warning. */
    if (!root || POINTER_TYPE_P(place.type))
        return false;
    const bool is_library = callee && DECL_IN_SYSTEM_HEADER(callee);
    if (DECL_P(root))
        return is_library && !TREE_ADDRESSABLE(root) && !DECL_IN_SYSTEM_HEADER(root);
    return TREE_CODE(root) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF(root) &&
           (is_library || TYPE_READONLY(TREE_TYPE(TREE_TYPE(root))));
}

bool change_search::by_call(const gimple *call, function *callee)
{
    if (callee && gimple_call_noreturn_p(call))
        return false;
    if (function *body = body_called_by(call)) {
        if (names && !callee)
            was_handed_over = is_handed_over(call);
        return by_body(body);
    }
    if (!names || !is_out_of_reach(call))
        return !callee || !gimple_call_internal_p(call);
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        if (POINTER_TYPE_P(TREE_TYPE(argument)) && argument_may_be_written(call, i) &&
            by_write(part_behind(argument), callee))
            return true;
    }
    return false;
}

bool change_search::by_statement(const gimple *statement, function *callee)
{
    if (!steps_left || gimple_code(statement) == GIMPLE_ASM ||
        (!names && gimple_has_volatile_ops(statement) && !gimple_clobber_p(statement)))
        return true;
    steps_left--;
    if (!gimple_vdef(statement))
        return false;
    tree target = gimple_get_lhs(statement);
    if (target && TREE_CODE(target) != SSA_NAME && by_write(part_of(target), callee))
        return true;
    return is_gimple_call(statement) ? by_call(statement, callee) : !target;
}

bool change_search::by_body(function *body)
{
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, body) {
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at);
             gsi_next_nondebug(&at))
            if (gimple_code(gsi_stmt(at)) != GIMPLE_RESX && by_statement(gsi_stmt(at), body))
                return true;
    }
    return false;
}

} // namespace

bool is_expected_to_change(repeat_finder &names, gimple *statement, tree ref)
{
    return stmt_may_clobber_ref_p(statement, ref, false) &&
           change_search(names, ref).by_statement(statement, nullptr);
}

bool only_computes(const gimple *statement)
{
    function *body = body_called_by(statement);
    return body && !change_search().by_body(body);
}

bool argument_may_be_written(const gimple *call, unsigned argument)
{
    tree type = gimple_call_fntype(call);
    if (!type)
        return false;
    tree parameter = chain_index(argument, TYPE_ARG_TYPES(type));
    return !parameter || !POINTER_TYPE_P(TREE_VALUE(parameter)) ||
           !TYPE_READONLY(TREE_TYPE(TREE_VALUE(parameter)));
}
