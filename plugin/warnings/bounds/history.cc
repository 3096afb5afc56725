#include "plugin/warnings/bounds/history.h"

#include "plugin/warnings/bounds/candidates.h"
#include "plugin/warnings/bounds/library.h"
#include "plugin/warnings/bounds/paths.h"
#include "plugin/warnings/diagnostics.h"

#include "builtins.h"
#include "calls.h"
#include "tree-dfa.h"

namespace
{

/* Statements visited for all the warnings of one function, and definitions followed from a
   pointer. */
enum { MAX_VISITS = 4000000, MAX_POINTER_STEPS = 8 };

template <typename Visitor> void for_each_statement(function *fun, Visitor visit)
{
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, fun)
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at);
             gsi_next_nondebug(&at))
            visit(gsi_stmt(at));
}

/* Calls VISIT with each pointer that STATEMENT goes through, passes on or stores. */
template <typename Visitor> void for_each_pointer(const gimple *statement, Visitor visit)
{
    if (!is_gimple_assign(statement) && !is_gimple_call(statement) &&
        gimple_code(statement) != GIMPLE_RETURN)
        return;
    for (unsigned i = 0; i < gimple_num_ops(statement); i++) {
        tree operand = gimple_op(statement, i);
        if (!operand || (!i && TREE_CODE(operand) == SSA_NAME))
            continue;
        tree base = TREE_CODE(operand) == ADDR_EXPR ? TREE_OPERAND(operand, 0) : operand;
        while (handled_component_p(base))
            base = TREE_OPERAND(base, 0);
        if (TREE_CODE(base) == MEM_REF || TREE_CODE(base) == TARGET_MEM_REF)
            visit(TREE_OPERAND(base, 0));
        else if (POINTER_TYPE_P(TREE_TYPE(operand)))
            visit(operand);
    }
}

/* Moves *POINTER back to what it is an offset from, and returns the definition of that, or null. */
gimple *definition_behind(tree *pointer)
{
    for (unsigned i = 0; i < MAX_POINTER_STEPS; i++) {
        if (TREE_CODE(*pointer) == ADDR_EXPR) {
            tree base = get_base_address(TREE_OPERAND(*pointer, 0));
            if (!base || TREE_CODE(base) != MEM_REF)
                break;
            *pointer = TREE_OPERAND(base, 0);
            continue;
        }
        gimple *step = TREE_CODE(*pointer) == SSA_NAME ? SSA_NAME_DEF_STMT(*pointer) : nullptr;
        if (!step || !is_gimple_assign(step) || gimple_vuse(step))
            return step;
        *pointer = gimple_assign_rhs1(step);
    }
    return nullptr;
}

/* The number that POINTER is an offset from, or at which its loop starts; or null. */
tree number_behind(tree pointer)
{
    const gphi *phi = safe_dyn_cast<gphi *>(definition_behind(&pointer));
    for (unsigned i = 0; phi && i < gimple_phi_num_args(phi); i++)
        if (TREE_CODE(gimple_phi_arg_def(phi, i)) == INTEGER_CST)
            return gimple_phi_arg_def(phi, i);
    return TREE_CODE(pointer) == INTEGER_CST ? pointer : NULL_TREE;
}

/* Whether the source sets POINTER, or what it is an offset from, to null on some path. */
bool is_null_on_some_path(tree pointer)
{
    const gphi *phi = safe_dyn_cast<gphi *>(definition_behind(&pointer));
    for (unsigned i = 0; phi && i < gimple_phi_num_args(phi); i++)
        if (integer_zerop(gimple_phi_arg_def(phi, i)))
            return true;
    return false;
}

bool is_fixed_pointer(tree value)
{
    return TREE_CODE(value) == INTEGER_CST && POINTER_TYPE_P(TREE_TYPE(value)) &&
           !integer_zerop(value);
}

bool makes_pointer_from_number(const gimple *statement)
{
    if (gimple_assign_single_p(statement)) {
        tree source = gimple_assign_rhs1(statement);
        if (VAR_P(source) && DECL_INITIAL(source) && is_fixed_pointer(DECL_INITIAL(source)))
            return true;
    } else if (gimple_assign_cast_p(statement)) {
        return POINTER_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement))) &&
               INTEGRAL_TYPE_P(TREE_TYPE(gimple_assign_rhs1(statement)));
    }
    bool is_fixed = false;
    for_each_pointer(statement, [&](tree pointer) { is_fixed |= is_fixed_pointer(pointer); });
    return is_fixed;
}

bool is_wide(const gimple *statement)
{
    if (is_gimple_call(statement))
        return gimple_call_builtin_p(statement, BUILT_IN_NORMAL);
    return gimple_vuse(statement) && gimple_assign_single_p(statement) &&
           VECTOR_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
}

/* Whether GCC could warn about STATEMENT.  What the sanitizers add shares its location. */
bool is_access(const gimple *statement)
{
    if (is_gimple_call(statement)) {
        tree callee = gimple_call_fndecl(statement);
        return !gimple_call_internal_p(statement) &&
               !(callee && fndecl_built_in_p(callee, BUILT_IN_NORMAL) &&
                 DECL_FUNCTION_CODE(callee) > BEGIN_SANITIZER_BUILTINS &&
                 DECL_FUNCTION_CODE(callee) < END_SANITIZER_BUILTINS);
    }
    return gimple_assign_single_p(statement) &&
           (gimple_vuse(statement) || gimple_assign_rhs_code(statement) == ADDR_EXPR);
}

/* Whether the pass checks all that GCC may say of STATEMENT. */
bool is_understood(const gimple *statement)
{
    return !is_gimple_call(statement) || allocation_arguments(statement) ||
           bounds_knows_length(library_name_of(statement).text);
}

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

bool may_be_string(tree pointer)
{
    c_strlen_data facts = {};
    c_strlen(pointer, 1, &facts);
    if (facts.decl || get_attr_nonstring_decl(pointer))
        return false;
    poly_int64 offset = 0;
    tree base = TREE_CODE(pointer) == ADDR_EXPR
                    ? get_addr_base_and_unit_offset(TREE_OPERAND(pointer, 0), &offset)
                    : NULL_TREE;
    return base && known_ge(offset, 0) &&
           (TREE_CODE(base) == MEM_REF || known_lt(offset, size_of_object(base)));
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
           may_be_string(gimple_call_arg(call, 0)) &&
           (!compares || may_be_string(gimple_call_arg(call, 1)));
}

} // namespace

statement_history::site::site(location_t place, tree scope)
    : place(get_pure_location(place)), call(inlined_call_around(scope))
{
}

statement_history::site::site(const gimple *statement)
    : site(gimple_location(statement), gimple_block(statement))
{
}

void statement_history::note_source(function *fun)
{
    bool converts = false;
    for_each_statement(fun, [&](gimple *statement) {
        tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
        converts = converts || makes_pointer_from_number(statement) ||
                   (callee && POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(callee))) &&
                    converters.contains(DECL_UID(callee)));
    });
    if (converts)
        converters.add(DECL_UID(DECL_ORIGIN(fun->decl)));
}

void statement_history::begin_function(function *fun)
{
    current = fun;
    current_number = fun->funcdef_no;
    grades.truncate(0);
    originals.truncate(0);
    withdrawn.truncate(0);
    last_calls.truncate(0);
    steps_left = MAX_VISITS;
    for_each_statement(fun, [&](gimple *statement) {
        if (!is_access(statement))
            return;
        originals.safe_push({site(statement), gimple_bb(statement)->index, is_wide(statement)});
        if (gimple_call_builtin_p(statement))
            for_each_pointer(statement, [&](tree pointer) {
                if (is_null_on_some_path(pointer))
                    set_grade(statement, GRADE_SUSPECT);
            });
    });
}

void statement_history::set_grade(const gimple *statement, bounds_grade grade)
{
    grades.safe_push({site(statement), grade});
}

void statement_history::note_withdrawal(const gimple *statement)
{
    withdrawn.safe_push(site(statement));
}

void statement_history::keep_calls(function *fun)
{
    for_each_statement(fun, [&](gimple *statement) {
        if (is_gimple_call(statement))
            last_calls.safe_push({statement, gimple_bb(statement)->index});
    });
}

/* Whether more blocks have the site than at first.  Both lists go block by block. */
bool statement_history::is_copied(const site &where, const vec<placed_statement> &all) const
{
    int blocks = 0, last = -1;
    for (const placed_statement &each : all)
        if (each.block != last && site(each.statement) == where)
            blocks++, last = each.block;
    const bool has_several = blocks > 1;
    last = -1;
    for (const original_access &each : originals)
        if (each.block != last && each.where == where)
            blocks--, last = each.block;
    return has_several && blocks > 0 && where.place != UNKNOWN_LOCATION;
}

bool statement_history::was_wide(const site &where) const
{
    for (const original_access &each : originals)
        if (each.is_wide && each.where == where)
            return true;
    return false;
}

bounds_grade statement_history::grade_of(const site &where) const
{
    bool is_graded = false;
    bounds_grade worst = GRADE_DEAD;
    for (const graded_site &each : grades) {
        if (each.where == where) {
            is_graded = true;
            worst = MAX(worst, each.grade);
        }
    }
    return is_graded ? worst : GRADE_NO_EVIDENCE;
}

bool statement_history::list_statements(vec<placed_statement> *all)
{
    if (!cfun || !current_pass || cfun != current || cfun->funcdef_no != current_number ||
        steps_left < 0)
        return false;
    if (current_pass->name && strcmp(current_pass->name, "expand") == 0)
        for (const placed_statement &call : last_calls)
            all->safe_push(call);
    else if (!(cfun->curr_properties & PROP_rtl))
        for_each_statement(cfun, [&](gimple *statement) {
            steps_left--;
            if (is_access(statement))
                all->safe_push({statement, gimple_bb(statement)->index});
        });
    return true;
}

/* GCC warns at a statement, at a reference in it, or at the call of the wrapper that it is from. */
bool statement_history::is_at(gimple *statement, const site &wanted, bool has_scope) const
{
    const site own(statement);
    const bool is_same_call = !has_scope || own.call == wanted.call;
    if (is_same_call &&
        (own.place == wanted.place ||
         (is_gimple_call(statement) && get_pure_location(location_of(statement)) == wanted.place)))
        return true;
    for (unsigned i = 0; i < gimple_num_ops(statement); i++)
        for (tree part = gimple_op(statement, i); part && EXPR_P(part);
             part = TREE_OPERAND(part, 0))
            if (get_pure_location(EXPR_LOCATION(part)) == wanted.place &&
                (is_same_call || inlined_call_around(TREE_BLOCK(part)) == wanted.call))
                return true;
    return false;
}

/* The link step of LTO has not seen the source. */
bool statement_history::converts_numbers(tree scope)
{
    for (tree call = inlined_call_around(scope); call;
         call = inlined_call_around(BLOCK_SUPERCONTEXT(call)))
        if (converters.contains(DECL_UID(function_of_scope(call))))
            return true;
    return in_lto_p || converters.contains(DECL_UID(function_of_scope(NULL_TREE)));
}

gimple *statement_history::describe(int option, location_t place, tree scope, gcc_warning *warning)
{
    auto_vec<placed_statement> all;
    if (get_pure_location(place) == UNKNOWN_LOCATION || !list_statements(&all))
        return nullptr;
    const site wanted(place, scope);
    gimple *first = nullptr;
    /* Several statements may be at the place.  What excuses one must excuse them all. */
    *warning = {};
    warning->is_in_library = warning->is_copied = warning->stops_at_nul = true;
    warning->fits_short_block = option == array_bounds_option;
    warning->is_understood = true;
    /* GCC holds a function to the declared sizes of its array parameters, and the pass does not. */
    const bool declares_sizes = lookup_attribute("access", TYPE_ATTRIBUTES(TREE_TYPE(cfun->decl)));
    bool has_reference = false, has_number = false;
    for (const placed_statement &each : all) {
        gimple *statement = each.statement;
        if (!is_at(statement, wanted, scope))
            continue;
        first = first ? first : statement;
        const site where(statement);
        bool is_fixed = false;
        for_each_pointer(statement, [&](tree pointer) {
            tree number = number_behind(pointer);
            has_number |= number != NULL_TREE;
            is_fixed |=
                number && (gimple_has_volatile_ops(statement) ||
                           (!integer_zerop(number) && converts_numbers(gimple_block(statement))));
        });
        steps_left -= all.length();
        for_each_reference(statement, [&](tree ref, bool) {
            has_reference = true;
            warning->fits_short_block &= fits_short_block(ref);
        });
        warning->grade = MAX(warning->grade, grade_of(where));
        warning->is_in_library &= is_of_cxx_library(function_of_scope(gimple_block(statement)));
        warning->is_copied &= is_copied(where, all);
        warning->is_understood &= is_understood(statement);
        warning->is_merged |= is_wide(statement) && !was_wide(where) && !declares_sizes;
        warning->has_fixed_address |= is_fixed;
        warning->was_withdrawn |= withdrawn.contains(where);
        warning->stops_at_nul &= option == OPT_Wstringop_overread && stops_at_nul(statement);
        if (steps_left < 0)
            return nullptr;
    }
    warning->fits_short_block &= has_reference;
    /* Whatever the statement, a warning about a null pointer is about that pointer. */
    warning->is_understood |= has_number;
    for (const graded_site &each : grades)
        warning->function_grade = MAX(warning->function_grade, each.grade);
    return first;
}
