#include "plugin/warnings/bounds/library.h"

#include "plugin/warnings/bounds/paths.h"
#include "plugin/warnings/walks.h"

namespace
{

tree target_of(tree pointer_type)
{
    return POINTER_TYPE_P(pointer_type) ? TYPE_MAIN_VARIANT(TREE_TYPE(pointer_type)) : NULL_TREE;
}

/* The class of the member function that STATEMENT calls, if it is one of the sequences. */
tree sequence_of(const gimple *statement)
{
    tree type = library_class_of(statement);
    for (const char *name :
         {"vector", "array", "basic_string", "deque", "span", "basic_string_view", "valarray"})
        if (type && is_named(TYPE_IDENTIFIER(type), name))
            return type;
    return NULL_TREE;
}

bool has_integer_argument(const gimple *call)
{
    return gimple_call_num_args(call) > 1 && INTEGRAL_TYPE_P(TREE_TYPE(gimple_call_arg(call, 1)));
}

/* The length that has just been stored in the initializer_list that CALL takes, or null. */
tree list_length_of(const gimple *call)
{
    const unsigned limit = 8;
    tree list = gimple_call_num_args(call) > 1 ? gimple_call_arg(call, 1) : NULL_TREE;
    if (!list || !VAR_P(list) ||
        !is_named(TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(TREE_TYPE(list))), "initializer_list"))
        return NULL_TREE;
    for (tree state : states_before(call, limit)) {
        const gimple *store = SSA_NAME_DEF_STMT(state);
        if (gimple_assign_single_p(store) && get_base_address(gimple_assign_lhs(store)) == list &&
            INTEGRAL_TYPE_P(TREE_TYPE(gimple_assign_lhs(store))))
            return gimple_assign_rhs1(store);
    }
    return NULL_TREE;
}

container_action action_of_constructor(const gimple *call, tree type)
{
    const bool takes_size = has_integer_argument(call) &&
                            !is_named(TYPE_IDENTIFIER(type), "span") &&
                            gimple_call_num_args(call) <= 4;
    return gimple_call_num_args(call) == 1 || takes_size || list_length_of(call)
               ? CONTAINER_SETS_SIZE
               : CONTAINER_CHANGES;
}

container_action action_of(const gimple *call, tree type)
{
    static const struct {
        const char *name;
        container_action action;
    } actions[] = {
        {"operator[]", CONTAINER_INDEX}, {"operator []", CONTAINER_INDEX},
        {"size", CONTAINER_SIZE},        {"length", CONTAINER_SIZE},
        {"front", CONTAINER_OUTERMOST},  {"back", CONTAINER_OUTERMOST},
        {"data", CONTAINER_BEGIN},       {"c_str", CONTAINER_BEGIN},
        {"begin", CONTAINER_BEGIN},      {"cbegin", CONTAINER_BEGIN},
        {"end", CONTAINER_END},          {"cend", CONTAINER_END},
        {"at", CONTAINER_KEEPS},         {"reserve", CONTAINER_KEEPS},
        {"fill", CONTAINER_KEEPS},       {"clear", CONTAINER_SETS_SIZE},
        {"push_back", CONTAINER_GROWS},  {"emplace_back", CONTAINER_GROWS},
    };
    tree callee = gimple_call_fndecl(call), name = DECL_NAME(callee);
    if (DECL_CXX_CONSTRUCTOR_P(callee))
        return action_of_constructor(call, type);
    if ((is_named(name, "resize") || is_named(name, "assign")) && has_integer_argument(call))
        return CONTAINER_SETS_SIZE;
    for (const auto &each : actions)
        if (is_named(name, each.name))
            return each.action != CONTAINER_INDEX || has_integer_argument(call) ? each.action
                                                                                : CONTAINER_KEEPS;
    tree self = TREE_VALUE(TYPE_ARG_TYPES(TREE_TYPE(callee)));
    return TYPE_READONLY(TREE_TYPE(self)) ? CONTAINER_KEEPS : CONTAINER_CHANGES;
}

int64_t fixed_count_of(tree type)
{
    if (!is_named(TYPE_IDENTIFIER(type), "array"))
        return SIZE_UNKNOWN;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && TREE_CODE(TREE_TYPE(field)) == ARRAY_TYPE &&
            size_of_type(TREE_TYPE(TREE_TYPE(field))) > 0)
            return size_of_type(TREE_TYPE(field)) / size_of_type(TREE_TYPE(TREE_TYPE(field)));
    return SIZE_UNKNOWN;
}

bool binds_reference(const gcall *call, tree value)
{
    tree type = gimple_call_fntype(call), parameter = type ? TYPE_ARG_TYPES(type) : NULL_TREE;
    for (unsigned i = 0; parameter && i < gimple_call_num_args(call); i++) {
        if (gimple_call_arg(call, i) == value &&
            (TREE_CODE(TREE_VALUE(parameter)) == REFERENCE_TYPE ||
             (!i && TREE_CODE(type) == METHOD_TYPE)))
            return true;
        parameter = TREE_CHAIN(parameter);
    }
    return false;
}

/* `&v[v.size()]` is an old way to write `end`. */
bool is_element_used(tree result, unsigned depth)
{
    if (TREE_CODE(result) != SSA_NAME)
        return true;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, result) {
        gimple *user = USE_STMT(use);
        bool is_used = is_a<gcall *>(user) && binds_reference(as_a<gcall *>(user), result);
        for_each_reference(user, [&](tree ref, bool is_address) {
            is_used |=
                pointer_under(ref) == result && (!is_address || get_base_address(ref) != ref);
        });
        if (is_used || (depth && gimple_assign_ssa_name_copy_p(user) &&
                        is_element_used(gimple_assign_lhs(user), depth - 1)))
            return true;
    }
    return false;
}

const char *name_of_container(tree pointer)
{
    pointer = assigned_value(pointer);
    if (TREE_CODE(pointer) == ADDR_EXPR)
        return name_of_reference(TREE_OPERAND(pointer, 0));
    tree name = TREE_CODE(pointer) == SSA_NAME ? SSA_NAME_IDENTIFIER(pointer) : NULL_TREE;
    return name && !strchr(IDENTIFIER_POINTER(name), '.') ? IDENTIFIER_POINTER(name) : nullptr;
}

} // namespace

tree function_of_scope(tree scope)
{
    tree call = inlined_call_around(scope), origin = call ? BLOCK_ORIGIN(call) : NULL_TREE;
    return DECL_ORIGIN(origin && TREE_CODE(origin) == FUNCTION_DECL ? origin : cfun->decl);
}

library_name library_name_of(const gimple *call)
{
    library_name name = {};
    tree callee = gimple_call_fndecl(call);
    if (!callee || !DECL_NAME(callee) || TREE_CODE(TREE_TYPE(callee)) == METHOD_TYPE ||
        (!fndecl_built_in_p(callee) && !DECL_IN_SYSTEM_HEADER(callee)))
        return name;
    const char *text = IDENTIFIER_POINTER(DECL_NAME(callee));
    if (startswith(text, "__builtin_"))
        text += strlen("__builtin_");
    size_t length = strcspn(text, "<");
    const size_t affixes = strlen("___chk");
    if (length > affixes && startswith(text, "__") && strcmp(text + length - 4, "_chk") == 0)
        text += 2, length -= affixes;
    const char *prefix = !fndecl_built_in_p(callee) && is_of_cxx_library(callee) ? "std::" : "";
    const size_t start = strlen(prefix);
    if (start + length < sizeof name.text) {
        memcpy(name.text, prefix, start + 1);
        memcpy(name.text + start, text, length);
    }
    return name;
}

bool find_container_action(const gimple *statement, container_action *action)
{
    tree type = sequence_of(statement);
    if (type)
        *action = action_of(statement, type);
    return type;
}

bool container_call(const ir_node *node, ir_container_call *found)
{
    const gimple *call = gcc_statement(node);
    tree type = node->kind == IR_CALL ? sequence_of(call) : NULL_TREE;
    if (!type || !node->operands[0] || (!gimple_vuse(call) && fixed_count_of(type) == SIZE_UNKNOWN))
        return false;
    tree element = target_of(TREE_TYPE(gimple_call_fntype(call))), result = gimple_call_lhs(call);
    const container_action action = action_of(call, type);
    const bool takes_operand = action == CONTAINER_INDEX || action == CONTAINER_SETS_SIZE;
    tree operand = !takes_operand               ? NULL_TREE
                   : has_integer_argument(call) ? gimple_call_arg(call, 1)
                                                : list_length_of(call);
    const bool gives_element = action == CONTAINER_INDEX || action == CONTAINER_OUTERMOST;
    *found = {action,
              operand ? view_of(node->block).node_for(operand) : nullptr,
              name_of_container(gimple_call_arg(call, 0)),
              fixed_count_of(type),
              element && size_of_type(element) > 0 ? size_of_type(element) : int64_t(SIZE_UNKNOWN),
              is_named(TYPE_IDENTIFIER(type), "basic_string"),
              gives_element && result && is_element_used(result, 1)};
    return true;
}
