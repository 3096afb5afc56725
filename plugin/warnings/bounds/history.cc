#include "plugin/warnings/bounds/history.h"

#include "plugin/warnings/bounds/library.h"
#include "plugin/warnings/bounds/objects.h"
#include "plugin/warnings/diagnostics.h"
#include "plugin/warnings/text.h"
#include "plugin/warnings/walks.h"

#include "cgraph.h"

namespace
{

/* Statements visited for all the warnings of one function, and definitions followed from a
   pointer: along one operand, and along all. */
enum { MAX_VISITS = 4000000, MAX_POINTER_STEPS = 8, MAX_CHOICE_STEPS = 5 };
/* Copies of one statement, and blocks between two of them. */
enum { MAX_COPIES = 64, MAX_WAY_BLOCKS = 64 };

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
        if (const gassign *step = computation_of(*pointer))
            *pointer = gimple_assign_rhs1(step);
        else if (TREE_CODE(*pointer) == ADDR_EXPR && pointer_under(TREE_OPERAND(*pointer, 0)))
            *pointer = pointer_under(TREE_OPERAND(*pointer, 0));
        else
            return definition_of(*pointer);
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
    return integer_zerop(pointer);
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

/* Whether POINTER, or what it is computed from, is the address of a member or comes from a join. */
bool has_member_or_join(tree pointer, unsigned steps)
{
    if (TREE_CODE(pointer) == ADDR_EXPR) {
        tree base = TREE_OPERAND(pointer, 0);
        while (TREE_CODE(base) == ARRAY_REF && TREE_CODE(TREE_TYPE(base)) != ARRAY_TYPE)
            base = TREE_OPERAND(base, 0);
        if (TREE_CODE(base) != MEM_REF)
            return !DECL_P(base) || RECORD_OR_UNION_TYPE_P(strip_array_types(TREE_TYPE(base)));
        pointer = TREE_OPERAND(base, 0);
        return !steps || has_member_or_join(pointer, steps - 1);
    }
    const gassign *step = computation_of(pointer);
    if (!step)
        return safe_dyn_cast<gphi *>(definition_of(pointer));
    for (unsigned i = 1; i < gimple_num_ops(step); i++)
        if (!steps || has_member_or_join(gimple_op(step, i), steps - 1))
            return true;
    return false;
}

/* Outside a loop, a vector touches just the bytes of the accesses that it replaces.  GCC is then
   wrong only if it holds the vector to the size of the first member. */
bool may_be_wider_than_source(const gimple *statement)
{
    bool may_be = is_gimple_call(statement);
    for_each_pointer(
        statement, [&](tree pointer) { may_be |= has_member_or_join(pointer, MAX_CHOICE_STEPS); });
    return may_be;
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

/* GCC checks the arguments of calls before inlining too, when nothing has been graded. */
bool is_early()
{
    return symtab->state < EXPANSION;
}

uint64_t key_of(int option, location_t place)
{
    return uint64_t(get_pure_location(place)) * N_OPTS + option;
}

/* Whether every path from FROM gets to TO, exceptions aside. */
bool always_leads(basic_block from, basic_block to)
{
    auto_vec<basic_block, MAX_WAY_BLOCKS> way;
    way.safe_push(from);
    for (unsigned i = 0; i < way.length(); i++) {
        if (way[i] == to)
            continue;
        bool goes_on = false;
        for (edge next : way[i]->succs) {
            if (next->flags & EDGE_COMPLEX)
                continue;
            goes_on = true;
            if (!way.contains(next->dest))
                way.safe_push(next->dest);
        }
        if (!goes_on || way.length() > MAX_WAY_BLOCKS)
            return false;
    }
    return way.contains(to);
}

/* Whether one of the COPIES of a statement is out of bounds, and no test lets the others avoid it.
   That is so when a loop with a fixed count has been unrolled. */
bool must_fail(const vec<gimple *> &copies)
{
    for (unsigned i = copies.length(); i-- && copies.length() <= MAX_COPIES;) {
        bool is_certain = gimple_bb(copies[i]) && overruns_object(copies[i]);
        for (const gimple *other : copies)
            is_certain = is_certain && gimple_bb(other) &&
                         always_leads(gimple_bb(other), gimple_bb(copies[i]));
        if (is_certain)
            return true;
    }
    return false;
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
    if (!converts)
        return;
    converters.add(DECL_UID(DECL_ORIGIN(fun->decl)));
    for_each_statement(fun, [&](gimple *statement) {
        const location_t place = get_pure_location(gimple_location(statement));
        for_each_pointer(statement, [&](tree pointer) {
            if (place > BUILTINS_LOCATION && is_null_on_some_path(pointer))
                null_uses.add(place);
        });
    });
}

void statement_history::begin_function(function *fun)
{
    current = fun;
    current_number = fun->funcdef_no;
    began_early = is_early();
    grades.truncate(0);
    originals.truncate(0);
    blind_spots.truncate(0);
    withdrawn.truncate(0);
    given.truncate(0);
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

void statement_history::note_blind_spot(const gimple *statement)
{
    blind_spots.safe_push(site(statement));
}

void statement_history::note_withdrawal(const gimple *statement)
{
    withdrawn.safe_push(site(statement));
}

void statement_history::note_given(int option, location_t place, tree scope)
{
    /* A warning in a system header is shown only once it has been inlined into the user's code. */
    if (!is_early())
        given.safe_push({site(place, scope), option, current_pass});
    else if (!in_system_header_at(place))
        given_early.add(key_of(option, place));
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
    if (!cfun || !current_pass)
        return false;
    if (cfun != current || cfun->funcdef_no != current_number || began_early != is_early()) {
        if (!is_early() || current_pass->type != GIMPLE_PASS || !gimple_in_ssa_p(cfun))
            return false;
        begin_function(cfun);
    }
    if (steps_left < 0)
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

/* Whether a constant address in STATEMENT may come from a number in the source, and not from an
   offset to null.  The link step of LTO has not seen the source. */
bool statement_history::converts_numbers(const gimple *statement)
{
    const auto uses_null = [&](location_t place) {
        return get_pure_location(place) > BUILTINS_LOCATION &&
               null_uses.contains(get_pure_location(place));
    };
    bool converts = in_lto_p || converters.contains(DECL_UID(function_of_scope(NULL_TREE)));
    for (tree call = inlined_call_around(gimple_block(statement)); call;
         call = inlined_call_around(BLOCK_SUPERCONTEXT(call))) {
        if (uses_null(BLOCK_SOURCE_LOCATION(call)))
            return false;
        converts |= converters.contains(DECL_UID(function_of_scope(call)));
    }
    return converts && !uses_null(gimple_location(statement));
}

/* One pass may warn about each argument of a call, so it repeats itself only where HAS_COPIES. */
bool statement_history::was_given(int option, const site &where, bool has_copies)
{
    for (const given_warning &each : given)
        if (each.where == where && each.option == option &&
            (has_copies || each.pass != current_pass))
            return true;
    return !is_early() && given_early.contains(key_of(option, where.place));
}

gimple *statement_history::describe(int option, location_t place, tree scope, gcc_warning *warning)
{
    auto_vec<placed_statement> all;
    if (get_pure_location(place) == UNKNOWN_LOCATION || !list_statements(&all))
        return nullptr;
    const site wanted(place, scope);
    auto_vec<gimple *, 8> matches;
    /* Several statements may be at the place.  What excuses one must excuse them all. */
    *warning = {};
    warning->is_in_library = warning->is_copied = warning->stops_at_nul = true;
    warning->fits_short_block = option == array_bounds_option;
    warning->is_understood = true;
    warning->explains_array_sizes = option != array_bounds_option;
    /* GCC holds a function to the declared sizes of its array parameters, and the pass does not. */
    const bool declares_sizes = lookup_attribute("access", TYPE_ATTRIBUTES(TREE_TYPE(cfun->decl)));
    bool has_reference = false, has_number = false, has_call = false;
    for (const placed_statement &each : all) {
        gimple *statement = each.statement;
        if (!is_at(statement, wanted, scope))
            continue;
        matches.safe_push(statement);
        const site where(statement);
        bool is_fixed = false;
        for_each_pointer(statement, [&](tree pointer) {
            tree number = number_behind(pointer);
            has_number |= number != NULL_TREE;
            is_fixed |= number && (gimple_has_volatile_ops(statement) ||
                                   (!integer_zerop(number) && converts_numbers(statement)));
        });
        steps_left -= all.length();
        for_each_reference(statement, [&](tree ref, bool) {
            has_reference = true;
            warning->fits_short_block &= fits_short_block(ref);
        });
        warning->grade = MAX(warning->grade, grade_of(where));
        warning->is_in_library &= is_of_cxx_library(function_of_scope(gimple_block(statement)));
        warning->is_copied &= is_copied(where, all);
        warning->is_understood &= is_understood(statement) && !blind_spots.contains(where);
        warning->is_merged |= is_wide(statement) && !was_wide(where) && !declares_sizes &&
                              may_be_wider_than_source(statement);
        warning->has_fixed_address |= is_fixed;
        warning->was_withdrawn |= withdrawn.contains(where);
        warning->stops_at_nul &= option == OPT_Wstringop_overread && stops_at_nul(statement);
        warning->explains_array_sizes &= explains_array_sizes(statement);
        has_call |= is_gimple_call(statement) && (!is_wide(statement) || was_wide(where));
        if (steps_left < 0)
            return nullptr;
    }
    if (matches.is_empty())
        return nullptr;
    if (is_early()) {
        warning->grade = GRADE_SUSPECT;
        warning->is_in_library = false;
    }
    warning->must_fail = must_fail(matches);
    warning->is_repeated = was_given(option, wanted, matches.length() > 1 && !has_call);
    warning->fits_short_block &= has_reference;
    /* Whatever the statement, a warning about a null pointer is about that pointer. */
    warning->is_understood |= has_number;
    for (const graded_site &each : grades)
        warning->function_grade = MAX(warning->function_grade, each.grade);
    return matches[0];
}
