/* Callees and parameters: ir_call_reader (ir/program.h) on GIMPLE. */
#include "plugin/read/assembly.h"
#include "plugin/read/places.h"
#include "plugin/read/program.h"
#include "plugin/read/survey.h"

#include "calls.h"
#include "langhooks.h"
#include "opts.h"
#include "toplev.h"
#include "tree-dfa.h"
#include "varasm.h"

namespace
{

/* Blocks and uses that are visited between a call and the return of its result. */
enum { TAIL_STEPS = 48 };

bool is_switched_off(const char *name)
{
    for (unsigned i = 0; i < save_decoded_options_count; i++)
        if (save_decoded_options[i].opt_index == OPT_fbuiltin_ &&
            !strcmp(save_decoded_options[i].arg, name))
            return true;
    return false;
}

/* Whether the last -std= names an ISO standard, which leaves POSIX's names to the program. */
bool is_strict_standard()
{
    for (unsigned i = save_decoded_options_count; i-- > 0;) {
        const size_t index = save_decoded_options[i].opt_index;
        if (index == OPT_ansi ||
            (index < cl_options_count && startswith(cl_options[index].opt_text, "-std=")))
            return !startswith(cl_options[index].opt_text, "-std=gnu");
    }
    return false;
}

/* The functions that we know take no structure but a FILE or a struct tm. */
bool takes_foreign_structure(tree callee)
{
    for (tree each = TYPE_ARG_TYPES(TREE_TYPE(callee)); each; each = TREE_CHAIN(each)) {
        tree type = TREE_VALUE(each);
        if (!POINTER_TYPE_P(type) || !RECORD_OR_UNION_TYPE_P(TREE_TYPE(type)))
            continue;
        tree name = TYPE_IDENTIFIER(TREE_TYPE(type));
        if (!name || !(strstr(IDENTIFIER_POINTER(name), "FILE") || id_equal(name, "tm")))
            return true;
    }
    return false;
}

/* GCC has no built-in for `read` and its kin, so apply the conditions under which it would use one.
   The link step of LTO no longer knows the flags. */
bool is_declared_by_library(tree callee, const char *name)
{
    if (flag_no_builtin || in_lto_p || !DECL_EXTERNAL(callee) || DECL_INITIAL(callee) ||
        !DECL_FILE_SCOPE_P(callee))
        return false;
    bool has_plain_symbol = DECL_ASSEMBLER_NAME_SET_P(callee)
                                ? DECL_ASSEMBLER_NAME_RAW(callee) == DECL_NAME(callee)
                                : lang_GNU_C();
    return has_plain_symbol && DECL_IN_SYSTEM_HEADER(callee) && !is_switched_off(name) &&
           !takes_foreign_structure(callee);
}

/* By the programmer, for a function that may have been built with checks. */
bool is_declared_pure(tree function)
{
    if (!function || fndecl_built_in_p(function) ||
        (DECL_IN_SYSTEM_HEADER(function) && !DECL_INITIAL(function)))
        return false;
    tree attributes = DECL_ATTRIBUTES(function);
    return lookup_attribute("pure", attributes) || lookup_attribute("const", attributes);
}

bool may_stop(function *body, gcall *call)
{
    return (opt_for_fn(body->decl, flag_exceptions) && !gimple_call_nothrow_p(call)) ||
           (active_sanitizers() && is_declared_pure(gimple_call_fndecl(call)));
}

/* Whether BODY is declared `pure` or `const`, yet has a call, which may throw or be a check; or
   may be found pure although a callee throws or traps. */
bool may_stop_despite_attribute(function *body)
{
    const bool is_declared = is_declared_pure(body->decl);
    basic_block block;
    FOR_EACH_BB_FN (block, body)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (gcall *call = dyn_cast<gcall *>(gsi_stmt(at)))
                if (is_declared || (!gimple_has_side_effects(call) && may_stop(body, call)))
                    return true;
    return false;
}

ir_callee callee_of(const ir_node *node)
{
    gimple *call = gcc_statement(node);
    tree callee = gimple_call_fndecl(call);
    if (!callee || !DECL_NAME(callee))
        return {};
    /* A musttail call is an error unless its own result is returned, so that must not be folded. */
    if (gimple_call_must_tail_p(as_a<gcall *>(call)) && !view_of(node->block).is_never_edited)
        return {};
    const char *name = IDENTIFIER_POINTER(DECL_NAME(callee));
    if (fndecl_built_in_p(callee)) {
        /* The warnings check the arguments themselves.  Without a prototype they may have other
           types. */
        if (view_of(node->block).accepts_any_arguments
                ? !fndecl_built_in_p(callee, BUILT_IN_NORMAL)
                : !gimple_call_builtin_p(call, BUILT_IN_NORMAL))
            return {};
        const char prefix[] = "__builtin_";
        return {0, 0, strncmp(name, prefix, sizeof prefix - 1) ? name : name + sizeof prefix - 1};
    }
    /* A call through a cast need not pass what the definition expects. */
    if (!types_compatible_p(gimple_call_fntype(call), TREE_TYPE(callee)))
        return {};
    if (node->op.type && is_declared_by_library(callee, name) &&
        (view_of(node->block).accepts_any_arguments ||
         library_has(name, node, is_strict_standard())))
        return {0, 0, name};
    /* Folding what is done with the result could turn the call into a tail call, which frees the
       frame whose address has been taken. */
    if (view_of(node->block).takes_frame_address)
        return {};
    if (!view_of(node->block).is_never_edited && !shares_facts(cfun->decl))
        return {};
    /* No need to test is_transparent here: other functions never get a summary or a solved slot. */
    const cgraph_node *copy = cgraph_node::get(callee);
    tree original = copy && !copy->thunk ? copy->former_clone_of : NULL_TREE;
    return {slot_of_decl(callee), original ? slot_of_decl(original) : 0, nullptr};
}

bool tests_equality(const gimple *statement)
{
    const gcond *test = dyn_cast<const gcond *>(statement);
    return test && (gimple_cond_code(test) == EQ_EXPR || gimple_cond_code(test) == NE_EXPR) &&
           TREE_CODE(gimple_cond_rhs(test)) == INTEGER_CST;
}

/* Follows the way from a call to the return. */
struct tail_search {
    /* GCC turns recursion into a loop even if the result goes into a sum or a product. */
    const bool is_recursive;
    bool is_tested = false;
    int steps_left = TAIL_STEPS;

    /* The result of USER, if a call whose result gets there may still become a jump. */
    tree passed_on_by(gimple *user) const
    {
        if (gimple_code(user) == GIMPLE_PHI)
            return gimple_phi_result(user);
        if (!is_gimple_assign(user) || TREE_CODE(gimple_assign_lhs(user)) != SSA_NAME)
            return NULL_TREE;
        tree result = gimple_assign_lhs(user);
        const bool keeps_bits =
            gimple_assign_cast_p(user) &&
            tree_nop_conversion_p(TREE_TYPE(result), TREE_TYPE(gimple_assign_rhs1(user)));
        return is_recursive || keeps_bits ? result : NULL_TREE;
    }

    bool is_returned(tree name)
    {
        bool found = false;
        imm_use_iterator uses;
        use_operand_p use;
        FOR_EACH_IMM_USE_FAST (use, uses, name) {
            gimple *user = USE_STMT(use);
            if (!is_gimple_debug(user) && --steps_left < 0)
                return false;
            tree next = passed_on_by(user);
            is_tested |= tests_equality(user);
            found |= gimple_code(user) == GIMPLE_RETURN || (next && is_returned(next));
        }
        return found;
    }

    /* Whether each path from AT returns, and touches no memory before. */
    bool only_returns(gimple_stmt_iterator at)
    {
        for (; !gsi_end_p(at); gsi_next(&at)) {
            gimple *statement = gsi_stmt(at);
            if (gimple_code(statement) == GIMPLE_RETURN)
                return true;
            if (is_gimple_call(statement) ||
                (gimple_vuse(statement) && !gimple_clobber_p(statement)))
                return false;
        }
        for (edge next : gsi_bb(at)->succs)
            if (--steps_left < 0 || !only_returns(gsi_start_bb(next->dest)))
                return false;
        return true;
    }
};

tail_use tail_use_of(const ir_node *call)
{
    gimple *statement = gcc_statement(call);
    tail_search search = {gimple_call_fndecl(statement) == cfun->decl};
    if (!search.is_returned(gcc_value(call)))
        return TAIL_NONE;
    gimple_stmt_iterator next = gsi_for_stmt(statement);
    gsi_next(&next);
    return !search.only_returns(next) ? TAIL_NONE : search.is_tested ? TAIL_TESTED : TAIL_RETURNED;
}

uint64_t own_slot(ir_function *)
{
    cgraph_node *node = cgraph_node::get(cfun->decl);
    return node && node->callers && is_transparent(node) && shares_facts(cfun->decl) &&
                   returns_plainly(cfun) && !is_left_to_gcc()
               ? slot_of_decl(cfun->decl)
               : 0;
}

uint64_t parameter_slot(const ir_node *parameter)
{
    return slot_of_parameter(SSA_NAME_VAR(gcc_value(parameter)), cfun->decl);
}

ir_node *parameter(ir_function *function, unsigned index, bool *exists)
{
    tree decl = chain_index(index, DECL_ARGUMENTS(cfun->decl));
    *exists = decl;
    tree name = decl ? ssa_default_def(cfun, decl) : NULL_TREE;
    return name ? view_of(function->entry).node_for(name) : nullptr;
}

const char *string_argument(const ir_node *node, unsigned index)
{
    gimple *call = gcc_statement(node);
    if (index >= gimple_call_num_args(call) || lang_hooks.to_target_charset('%') != '%')
        return nullptr;
    return c_getstr(gimple_call_arg(call, index));
}

ir_node *node_of(ir_function *function, void *statement)
{
    return view_of(function->entry).node_of_statement(static_cast<gimple *>(statement));
}

} // namespace

function *body_of(symtab_node *holder)
{
    cgraph_node *node = dyn_cast<cgraph_node *>(holder);
    function *fun = node && node->has_gimple_body_p() ? DECL_STRUCT_FUNCTION(node->decl) : nullptr;
    return fun && gimple_in_ssa_p(fun) ? fun : nullptr;
}

bool fits_callee(const gimple *call, const cgraph_node *callee)
{
    return call && gimple_call_fndecl(call) == callee->decl &&
           types_compatible_p(gimple_call_fntype(call), TREE_TYPE(callee->decl));
}

bool find_parameter(tree decl, unsigned *index)
{
    tree parameter = DECL_ARGUMENTS(cfun->decl);
    for (*index = 0; parameter && parameter != decl; parameter = DECL_CHAIN(parameter))
        ++*index;
    return parameter;
}

bool is_transparent(cgraph_node *node)
{
    /* GCC takes the resolution of `-r` for final, although a later link may have another. */
    if (flag_incremental_link && (DECL_WEAK(node->decl) || DECL_COMDAT(node->decl)))
        return false;
    return !flag_live_patching && node->get_availability() > AVAIL_INTERPOSABLE &&
           decl_binds_to_current_def_p(node->decl) && !has_hidden_entries(node->decl) &&
           !may_be_weakened(node->decl);
}

tree constant_contents(tree variable)
{
    /* The copies of an inline variable are equal, and so are a declaration's value and the
       definition's.  Under LTO, a definition in another partition is external too. */
    const bool is_interposable = flag_shlib && flag_semantic_interposition &&
                                 TREE_PUBLIC(variable) && !DECL_COMDAT(variable) &&
                                 DECL_VISIBILITY(variable) == VISIBILITY_DEFAULT &&
                                 (in_lto_p || !DECL_EXTERNAL(variable));
    return is_interposable || may_be_weakened(variable) ? error_mark_node
                                                        : ctor_for_folding(variable);
}

bool has_hidden_entries(tree function)
{
    if (flags_from_decl_or_type(function) & ECF_RETURNS_TWICE)
        return true;
    for (tree each = DECL_ATTRIBUTES(function); each; each = TREE_CHAIN(each)) {
        const char *name = IDENTIFIER_POINTER(get_attribute_name(each));
        if (startswith(name, "omp declare") || startswith(name, "oacc ") || !strcmp(name, "simd"))
            return true;
    }
    return false;
}

bool shares_facts(tree function)
{
    return opt_for_fn(function, optimize) && opt_for_fn(function, flag_ipa_vrp) &&
           opt_for_fn(function, flag_ipa_cp) && opt_for_fn(function, flag_ipa_bit_cp) &&
           opt_for_fn(function, flag_ipa_modref) && !flag_live_patching;
}

bool returns_plainly(function *body)
{
    /* Once no caller needs the result, GCC deletes what computes it, even if that may throw. */
    if (body->can_throw_non_call_exceptions || may_stop_despite_attribute(body))
        return false;
    for (edge exit : EXIT_BLOCK_PTR_FOR_FN(body)->preds)
        if (!safe_dyn_cast<greturn *>(gsi_stmt(gsi_last_bb(exit->src))))
            return false;
    return true;
}

uint64_t slot_of_parameter(tree decl, tree function)
{
    if (!in_lto_p)
        return slot_of_decl(DECL_ORIGIN(decl));
    /* Each reading of a body declares its parameters anew. */
    uint64_t slot = slot_of_decl(function) + 1;
    for (tree each = DECL_ARGUMENTS(function); each && each != decl; each = DECL_CHAIN(each))
        slot++;
    return slot;
}

const ir_call_reader gimple_call_reader = {
    callee_of, tail_use_of, own_slot, parameter_slot, parameter, string_argument, node_of,
};
