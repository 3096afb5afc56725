#include "plugin/warnings/bounds/view.h"

#include "plugin/read/failures.h"
#include "plugin/read/survey.h"
#include "plugin/warnings/bodies.h"
#include "plugin/warnings/bounds/library.h"
#include "plugin/warnings/bounds/paths.h"
#include "plugin/warnings/walks.h"
#include "plugin/warnings/writes.h"

#include "cgraph.h"

namespace
{

/* Blocks in a predicate, and definitions followed back from a result or a pointer. */
enum { PREDICATE_BLOCKS = 10, MAX_DEFINITIONS = 24, MAX_POINTER_STEPS = 8 };

bounds_view &bounds_view_of(const ir_block *block)
{
    return static_cast<bounds_view &>(view_of(block));
}

/* The variable that POINTER points into, or the pointer that it is computed from. */
tree root_of(tree pointer)
{
    for (unsigned i = 0; i < MAX_POINTER_STEPS; i++) {
        if (TREE_CODE(pointer) == ADDR_EXPR) {
            tree ref = TREE_OPERAND(pointer, 0);
            pointer = pointer_under(ref);
            if (!pointer)
                return get_base_address(ref);
        }
        const gassign *step = computation_of(pointer);
        if (!step || !gimple_assign_single_p(step))
            break;
        pointer = gimple_assign_rhs1(step);
    }
    return pointer;
}

bool is_handed_for_writing(repeat_finder &names, const gimple *call, unsigned first, tree root)
{
    for (unsigned i = first; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        if (POINTER_TYPE_P(TREE_TYPE(argument)) && argument_may_be_written(call, i) &&
            names.are_same(root_of(argument), root))
            return true;
    }
    return false;
}

bool may_change(function_view &base, gimple *statement, tree ref)
{
    bounds_view &view = static_cast<bounds_view &>(base);
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    tree result = gimple_get_lhs(statement), object = get_base_address(ref);
    if (is_gimple_call(statement) && (!result || TREE_CODE(result) == SSA_NAME) && object &&
        DECL_P(object) && TREE_ADDRESSABLE(object)) {
        const bool is_constant = TREE_CODE(ref) == COMPONENT_REF &&
                                 TREE_READONLY(TREE_OPERAND(ref, 1)) &&
                                 !(callee && DECL_CXX_CONSTRUCTOR_P(callee));
        if (is_constant ||
            (view.is_private(object) && !is_handed_for_writing(view.repeats, statement, 0, object)))
            return false;
    }
    return view.usual_hooks->may_change(view, statement, ref);
}

bool is_same_object(repeat_finder &names, tree a, tree b)
{
    return names.are_same(computation_of(a) ? assigned_value(a) : a,
                          computation_of(b) ? assigned_value(b) : b);
}

container_effect effect_on_container(memory_state state, const ir_node *node)
{
    bounds_view &view = bounds_view_of(node->block);
    gimple *statement = SSA_NAME_DEF_STMT(static_cast<tree>(state.handle));
    tree self = gimple_call_arg(gcc_statement(node), 0), root = root_of(self);
    tree target = gimple_get_lhs(statement);
    if (!root || gimple_code(statement) == GIMPLE_ASM)
        return CONTAINER_MAY_CHANGE;
    if (target && TREE_CODE(target) != SSA_NAME && AGGREGATE_TYPE_P(TREE_TYPE(target)) &&
        (!DECL_P(get_base_address(target)) || get_base_address(target) == root))
        return CONTAINER_MAY_CHANGE;
    if (!is_gimple_call(statement) || gimple_call_internal_p(statement))
        return CONTAINER_UNTOUCHED;
    container_action action = CONTAINER_KEEPS;
    const bool is_member = find_container_action(statement, &action);
    if (is_handed_for_writing(view.repeats, statement, is_member, root))
        return CONTAINER_MAY_CHANGE;
    if (is_member && is_same_object(view.repeats, gimple_call_arg(statement, 0), self))
        return CONTAINER_CALLED;
    if (view.is_private(root))
        return CONTAINER_UNTOUCHED;
    /* Another name may lead to the same container. */
    if (is_member)
        return action < CONTAINER_SETS_SIZE ||
                       view.is_private(root_of(gimple_call_arg(statement, 0)))
                   ? CONTAINER_UNTOUCHED
                   : CONTAINER_MAY_CHANGE;
    tree callee = gimple_call_fndecl(statement);
    const bool is_constant = TREE_CODE(root) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF(root) &&
                             TYPE_READONLY(TREE_TYPE(TREE_TYPE(root)));
    const bool is_of_c_library =
        callee && (fndecl_built_in_p(callee) ||
                   (DECL_IN_SYSTEM_HEADER(callee) && !body_called_by(statement)));
    return is_constant || is_of_c_library || only_computes(statement) ? CONTAINER_UNTOUCHED
                                                                      : CONTAINER_MAY_CHANGE;
}

bool ends_with_member(const ir_array *member, num size)
{
    return size <= INT_MAX &&
           reaches_member_boundary(static_cast<tree>(const_cast<void *>(member->handle)), size);
}

int64_t pointee_size(const ir_node *call, unsigned argument)
{
    tree type = gimple_call_fntype(gcc_statement(call));
    tree parameter = chain_index(argument, TYPE_ARG_TYPES(type));
    return parameter && POINTER_TYPE_P(TREE_VALUE(parameter))
               ? size_of_type(TREE_TYPE(TREE_VALUE(parameter)))
               : int64_t(SIZE_UNKNOWN);
}

ir_node *first_of(ir_node *value)
{
    bounds_view &view = bounds_view_of(value->block);
    ir_node *first = view.node_for(view.repeats.first_of(gcc_value(value)));
    return first ? first : value;
}

bool is_in_loop(const ir_block *block, const ir_block *header)
{
    const class loop *cycle = gcc_block(header)->loop_father;
    return cycle && cycle->header == gcc_block(header) && gcc_block(block)->loop_father &&
           flow_bb_inside_loop_p(cycle, gcc_block(block));
}

bool is_instrumentation(const ir_node *branch)
{
    if (!active_sanitizers() || branch->kind != IR_BRANCH)
        return false;
    for (edge way : gcc_block(branch->block)->succs) {
        const failure found = failure_along(way);
        if (found.call && found.kind != CHECK_ASSERTION)
            return true;
    }
    return false;
}

bool is_in_library(const ir_node *statement)
{
    return is_of_cxx_library(function_of_scope(gimple_block(gcc_statement(statement))));
}

bool may_warn(const ir_node *statement, bounds_option option)
{
    return may_warn_at(gimple_location(gcc_statement(statement)), gcc_option_for(option));
}

bool is_predicate(const ir_node *call)
{
    const function *body = body_called_by(gcc_statement(call));
    return body && n_basic_blocks_for_fn(body) <= PREDICATE_BLOCKS &&
           !DECL_IN_SYSTEM_HEADER(body->decl) && only_computes(gcc_statement(call));
}

/* Whether BLOCK is where a `switch` goes for the values that the programmer does not expect. */
bool is_left_over(function *body, basic_block block)
{
    for (edge way : block->preds)
        if (gswitch *choice = safe_dyn_cast<gswitch *>(gsi_stmt(gsi_last_bb(way->src))))
            if (gimple_switch_default_bb(body, choice) == block)
                return true;
    return false;
}

unsigned returned_constants(const ir_node *call, ir_returned_constant *found, unsigned limit)
{
    function *body = body_called_by(gcc_statement(call));
    if (!body || DECL_IN_SYSTEM_HEADER(body->decl) || call->op.type->kind != TYPE_INTEGER)
        return 0;
    auto_vec<tree, MAX_DEFINITIONS> results;
    for (edge way : EXIT_BLOCK_PTR_FOR_FN(body)->preds)
        if (const greturn *exit = safe_dyn_cast<greturn *>(gsi_stmt(gsi_last_bb(way->src))))
            results.safe_push(gimple_return_retval(exit));
    unsigned count = 0;
    for (unsigned i = 0; i < results.length() && i < MAX_DEFINITIONS && count < limit; i++) {
        if (!results[i] || TREE_CODE(results[i]) != SSA_NAME)
            continue;
        gimple *definition = SSA_NAME_DEF_STMT(results[i]);
        if (gphi *phi = dyn_cast<gphi *>(definition)) {
            const bool is_in_header = gimple_bb(phi)->loop_father->header == gimple_bb(phi);
            for (unsigned j = 0; !is_in_header && j < gimple_phi_num_args(phi); j++)
                results.safe_push(gimple_phi_arg_def(phi, j));
        } else if (gimple_assign_single_p(definition)) {
            tree value = gimple_assign_rhs1(definition);
            if (TREE_CODE(value) != INTEGER_CST)
                results.safe_push(value);
            else if (cst_and_fits_in_hwi(value) && !is_left_over(body, gimple_bb(definition)))
                found[count++] = {type_wrap(call->op.type, int_cst_value(value)),
                                  unsigned(LOCATION_LINE(gimple_location(definition)))};
        }
    }
    return count;
}

} // namespace

bounds_view::bounds_view(function *fun, bool is_for_engine)
    : warning_view(fun), usual_hooks(hooks), own_hooks(*hooks)
{
    own_hooks.may_change = may_change;
    if (!is_for_engine)
        own_hooks.first_of = [](function_view &, tree value) { return value; };
    hooks = &own_hooks;
}

void bounds_view::find_lent_objects()
{
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, fun) {
        for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
            for (unsigned i = 0; i < gimple_phi_num_args(at.phi()); i++)
                if (TREE_CODE(gimple_phi_arg_def(at.phi(), i)) == ADDR_EXPR)
                    lent.add(root_of(gimple_phi_arg_def(at.phi(), i)));
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at);
             gsi_next_nondebug(&at)) {
            const gimple *statement = gsi_stmt(at);
            container_action action = CONTAINER_KEEPS;
            const bool is_call = is_gimple_call(statement);
            if (gimple_code(statement) == GIMPLE_RETURN || gimple_call_builtin_p(statement) ||
                (is_call && gimple_call_internal_p(statement)))
                continue;
            const unsigned first = is_call && find_container_action(statement, &action);
            const unsigned count =
                is_call ? gimple_call_num_args(statement) : gimple_num_ops(statement);
            for (unsigned i = first; i < count; i++) {
                tree operand = is_call ? gimple_call_arg(statement, i) : gimple_op(statement, i);
                if (operand && TREE_CODE(operand) == TREE_LIST)
                    operand = TREE_VALUE(operand);
                if (operand &&
                    (TREE_CODE(operand) == ADDR_EXPR || TREE_CODE(operand) == SSA_NAME) &&
                    POINTER_TYPE_P(TREE_TYPE(operand)) && root_of(operand) &&
                    (!is_call || argument_may_be_written(statement, i)))
                    lent.add(root_of(operand));
            }
        }
    }
    knows_lent = true;
}

bool bounds_view::is_private(tree object)
{
    tree decl = object && TREE_CODE(object) == SSA_NAME ? SSA_NAME_VAR(object) : object;
    if (!decl ||
        (decl == object ? !auto_var_in_fn_p(decl, fun->decl) : TREE_CODE(decl) != RESULT_DECL))
        return false;
    if (!knows_lent)
        find_lent_objects();
    return !lent.contains(object);
}

unsigned id_of_callee(const gimple *call)
{
    const function *body = body_called_by(call);
    return body ? DECL_UID(body->decl) : 0;
}

const bounds_host gimple_bounds_host = {
    .paths_in = paths_in,
    .path_of_address = path_of_address,
    .ends_with_member = ends_with_member,
    .pointee_size = pointee_size,
    .first_of = first_of,
    .is_in_loop = is_in_loop,
    .is_instrumentation = is_instrumentation,
    .is_in_library = is_in_library,
    .may_warn = may_warn,
    .library_function = [](const ir_node *call) { return library_name_of(gcc_statement(call)); },
    .container_call = container_call,
    .effect_on_container = effect_on_container,
    .callee_id = [](const ir_node *call) { return id_of_callee(gcc_statement(call)); },
    .is_predicate = is_predicate,
    .returned_constants = returned_constants,
};
