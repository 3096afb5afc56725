/* GCC's alias oracle compares offsets, which holds only while the names in both addresses keep
   their values.  These questions span iterations, so they ask only about objects and types. */
#include "plugin/values/arrays.h"

#include "plugin/read/loops.h"
#include "plugin/read/places.h"

#include "alias.h"
#include "builtins.h"

namespace
{

/* The definitions followed from a pointer, and the statements looked at for one array. */
enum { MAX_DEFINITIONS = 32, MAX_STATEMENTS = 20000 };

bool is_allocation(gimple *statement)
{
    return gimple_call_builtin_p(statement, BUILT_IN_NORMAL) &&
           ALLOCA_FUNCTION_CODE_P(DECL_FUNCTION_CODE(gimple_call_fndecl(statement)));
}

/* The variable, or the result of alloca, that POINTER is derived from; null if there may be
   several. */
tree origin_of(tree pointer)
{
    auto_vec<tree, MAX_DEFINITIONS> found;
    auto visit = [&](tree value) {
        if (!found.contains(value))
            found.safe_push(value);
    };
    visit(pointer);
    tree origin = NULL_TREE;
    for (unsigned next = 0; next < found.length(); next++) {
        tree value = found[next], object = NULL_TREE;
        gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
        if (next == MAX_DEFINITIONS)
            return NULL_TREE;
        if (TREE_CODE(value) == ADDR_EXPR) {
            tree base = get_base_address(TREE_OPERAND(value, 0));
            if (TREE_CODE(base) == MEM_REF)
                visit(TREE_OPERAND(base, 0));
            else
                object = base;
        } else if (gphi *phi = safe_dyn_cast<gphi *>(definition)) {
            for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
                visit(gimple_phi_arg_def(phi, i));
        } else if (definition && is_allocation(definition)) {
            object = value;
        } else if (definition && is_gimple_assign(definition) &&
                   POINTER_TYPE_P(TREE_TYPE(gimple_assign_rhs1(definition)))) {
            const tree_code code = gimple_assign_rhs_code(definition);
            if (code != POINTER_PLUS_EXPR && code != ADDR_EXPR && code != SSA_NAME)
                return NULL_TREE;
            visit(gimple_assign_rhs1(definition));
        } else {
            return NULL_TREE;
        }
        if (object && origin && object != origin)
            return NULL_TREE;
        origin = object ? object : origin;
    }
    return origin;
}

/* OBJECT is a declaration, or a pointer to anywhere in one. */
tree object_of(tree reference)
{
    tree base = get_base_address(reference);
    if (TREE_CODE(base) != MEM_REF && TREE_CODE(base) != TARGET_MEM_REF)
        return base;
    /* GCC does not know where the sums point that its passes have made since it last looked. */
    tree pointer = TREE_OPERAND(base, 0);
    while (TREE_CODE(pointer) == SSA_NAME && !SSA_NAME_PTR_INFO(pointer) &&
           is_gimple_assign(SSA_NAME_DEF_STMT(pointer)) &&
           gimple_assign_rhs_code(SSA_NAME_DEF_STMT(pointer)) == POINTER_PLUS_EXPR)
        pointer = gimple_assign_rhs1(SSA_NAME_DEF_STMT(pointer));
    return pointer;
}

bool may_be_same(tree a, tree b)
{
    if (DECL_P(a) && DECL_P(b))
        return compare_base_decls(a, b) != 0;
    if (DECL_P(b))
        std::swap(a, b);
    if (DECL_P(a) && !may_be_aliased(a))
        return false;
    a = DECL_P(a) ? build_fold_addr_expr(a) : a;
    return !POINTER_TYPE_P(TREE_TYPE(a)) || !POINTER_TYPE_P(TREE_TYPE(b)) ||
           ptr_derefs_may_alias_p(a, b);
}

/* Such accesses to one object coincide or miss each other. */
bool is_whole_element(gimple *statement, tree reference, const range_type *type)
{
    tree size = TYPE_SIZE(TREE_TYPE(reference));
    return is_plain_access(statement, reference) && INTEGRAL_TYPE_P(TREE_TYPE(reference)) &&
           TYPE_PRECISION(TREE_TYPE(reference)) == type->precision &&
           compare_tree_int(size, type->precision) == 0 &&
           !contains_bitfld_component_ref_p(reference) &&
           !reverse_storage_order_for_component_p(reference) &&
           get_object_alignment(reference) >= type->precision;
}

/* Whether STATEMENT leaves zeros, or nothing, in whole variables. */
bool only_clears(gimple *statement)
{
    if (gimple_call_builtin_p(statement, BUILT_IN_STACK_SAVE) ||
        gimple_call_builtin_p(statement, BUILT_IN_STACK_RESTORE) || is_allocation(statement) ||
        gimple_clobber_p(statement) || is_check_call(statement))
        return true;
    tree target = gimple_get_lhs(statement);
    if (!target || !DECL_P(target))
        return false;
    return gimple_assign_single_p(statement)
               ? initializer_zerop(gimple_assign_rhs1(statement))
               : is_deferred_init(statement) && !gives_pattern(statement);
}

bool call_may_write(gcall *call, tree array)
{
    tree result = gimple_call_lhs(call);
    if (result && TREE_CODE(result) != SSA_NAME && may_be_same(object_of(result), array))
        return true;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        if (POINTER_TYPE_P(TREE_TYPE(argument)) && is_gimple_val(argument) &&
            may_be_same(argument, array))
            return true;
    }
    ao_ref whole;
    if (DECL_P(array))
        ao_ref_init(&whole, array);
    else
        ao_ref_init_from_ptr_and_size(&whole, array, NULL_TREE);
    return call_may_clobber_ref_p_1(call, &whole, false);
}

ir_node *store_node(function_view &view, gimple *statement)
{
    ir_node *node = view.node_of_statement(statement);
    return node && node->kind == IR_STORE ? node : nullptr;
}

} // namespace

void *local_array(const ir_node *load)
{
    tree reference = reference_of(load), object = object_of(reference);
    if (!DECL_P(object))
        object = origin_of(object);
    const bool is_local = object && (TREE_CODE(object) == SSA_NAME ||
                                     (VAR_P(object) && auto_var_in_fn_p(object, cfun->decl)));
    return is_local && !cfun->calls_setjmp && !cfun->has_nonlocal_label &&
                   is_whole_element(gcc_statement(load), reference, load->op.type)
               ? object
               : nullptr;
}

bool array_stores(void *handle, const ir_node *load, ir_node_list *stores)
{
    function_view &view = view_of(load->block);
    tree array = static_cast<tree>(handle);
    unsigned statements = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, view.fun) {
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at);
             gsi_next_nondebug(&at)) {
            gimple *writer = gsi_stmt(at);
            if (++statements > MAX_STATEMENTS)
                return false;
            if (!gimple_vdef(writer) || only_clears(writer))
                continue;
            if (gcall *call = dyn_cast<gcall *>(writer)) {
                if (call_may_write(call, array))
                    return false;
                continue;
            }
            if (!is_gimple_assign(writer))
                return false;
            tree target = gimple_assign_lhs(writer);
            if (!may_be_same(object_of(target), array))
                continue;
            ir_node *store = store_node(view, writer);
            if (!store || !is_whole_element(writer, target, load->op.type))
                return false;
            VECTOR_PUSH(ir_arena(&view.ir), *stores, store);
        }
    }
    return true;
}

bool stream_writers(const ir_loop *viewed, const ir_node *load, ir_node_list *stores)
{
    function_view &view = view_of(load->block);
    tree loaded = reference_of(load);
    ir_inputs unused;
    if (!loop_host().inputs(load, &unused) || contains_bitfld_component_ref_p(loaded) ||
        !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(get_base_address(loaded)))))
        return false;
    for (unsigned i = 0; i < viewed->block_count; i++) {
        for (gimple_stmt_iterator at = gsi_start_bb(gcc_block(viewed->blocks[i])); !gsi_end_p(at);
             gsi_next(&at)) {
            gimple *writer = gsi_stmt(at);
            if (!gimple_vdef(writer) || is_check_call(writer))
                continue;
            if (!is_gimple_assign(writer))
                return false;
            tree target = gimple_assign_lhs(writer);
            if (!may_be_same(object_of(target), object_of(loaded)) ||
                (!gimple_clobber_p(writer) &&
                 !alias_sets_conflict_p(get_alias_set(target), get_alias_set(loaded))))
                continue;
            ir_node *store = store_node(view, writer);
            if (!store || !is_plain_access(writer, target) ||
                !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(get_base_address(target)))))
                return false;
            VECTOR_PUSH(ir_arena(&view.ir), *stores, store);
        }
    }
    return true;
}
