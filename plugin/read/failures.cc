/* Finds the trap, abort or sanitizer handler that an edge leads to, and so the kind of its
   check. */
#include "plugin/read/failures.h"

#include "plugin/read/survey.h"
#include "plugin/read/view.h"

#include "cgraph.h"

namespace
{

/* The most statements examined in a successor of a branch, and empty blocks skipped. */
enum { MAX_STATEMENTS = 16, MAX_FORWARDERS = 2 };
/* The most definitions followed back from a branch. */
enum { MAX_DEPTH = 4 };

const check_kind NO_CHECK = CHECK_KIND_COUNT;

check_kind kind_of_handler(const gcall *call)
{
    if (!fndecl_built_in_p(gimple_call_fndecl(call), BUILT_IN_NORMAL))
        return NO_CHECK;
    switch (DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
#define HANDLER(name, kind)                                                                        \
    case BUILT_IN_UBSAN_HANDLE_##name:                                                             \
    case BUILT_IN_UBSAN_HANDLE_##name##_ABORT:                                                     \
        return kind
        HANDLER(SHIFT_OUT_OF_BOUNDS, CHECK_SHIFT);
        HANDLER(DIVREM_OVERFLOW, CHECK_DIVISION);
        HANDLER(VLA_BOUND_NOT_POSITIVE, CHECK_VLA_BOUND);
        HANDLER(FLOAT_CAST_OVERFLOW, CHECK_FLOAT_CAST);
#undef HANDLER
    default:
        return NO_CHECK;
    }
}

/* Whether CALLEE, which does not return, reports a fault, unlike exit or longjmp. */
bool reports_fault(tree callee)
{
    if (fndecl_built_in_p(callee, BUILT_IN_NORMAL))
        return DECL_FUNCTION_CODE(callee) == BUILT_IN_TRAP ||
               DECL_FUNCTION_CODE(callee) == BUILT_IN_ABORT;
    /* Partial inlining moves the failing side of a small function into a function of its own. */
    const cgraph_node *node = cgraph_node::get(callee);
    if (node && node->split_part)
        return true;
    return DECL_NAME(callee) && name_reports_fault(IDENTIFIER_POINTER(DECL_NAME(callee)));
}

check_kind kind_of_operation(const gimple *statement)
{
    if (gimple_call_builtin_p(statement, BUILT_IN_ALLOCA_WITH_ALIGN))
        return CHECK_VLA_BOUND;
    switch (is_gimple_assign(statement) ? gimple_assign_rhs_code(statement) : ERROR_MARK) {
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
        return CHECK_SHIFT;
    case TRUNC_DIV_EXPR:
    case TRUNC_MOD_EXPR:
        return CHECK_DIVISION;
    case FIX_TRUNC_EXPR:
        return CHECK_FLOAT_CAST;
    default:
        return NO_CHECK;
    }
}

/* A sanitizer's trap does not say what it checks.  It only shares the source location of the
   checked operation, so this has the kind of each location; see locate_checks. */
hash_map<int_hash<location_t, UNKNOWN_LOCATION>, check_kind> *kinds_by_place;

location_t place_of_statement(const gimple *statement)
{
    return get_pure_location(gimple_location(statement));
}

check_kind recorded_kind(const gimple *statement)
{
    const check_kind *kind = kinds_by_place && gimple_has_location(statement)
                                 ? kinds_by_place->get(place_of_statement(statement))
                                 : nullptr;
    return kind ? *kind : NO_CHECK;
}

/* GCC merges traps, so the location of the branch counts for more than that of its trap. */
check_kind kind_of_branch(edge way, check_kind kind_of_trap)
{
    const gimple *branch = gsi_stmt(gsi_last_bb(way->src));
    if (recorded_kind(branch) != NO_CHECK)
        return recorded_kind(branch);
    /* The link step of LTO has no record. */
    gimple_stmt_iterator at = gsi_start_nondebug_bb(other_edge(way)->dest);
    for (unsigned i = 0; i < MAX_STATEMENTS && !gsi_end_p(at); i++, gsi_next_nondebug(&at))
        if (kind_of_operation(gsi_stmt(at)) != NO_CHECK &&
            place_of_statement(gsi_stmt(at)) == place_of_statement(branch))
            return kind_of_operation(gsi_stmt(at));
    return single_pred_p(way->dest) ? kind_of_trap : CHECK_ASSERTION;
}

/* A shift or division by what TEST is computed from.  It finds those whose location GCC has
   replaced by that of the expression around them. */
const gimple *operation_tested_by(const gimple *test, unsigned depth)
{
    tree name = NULL_TREE;
    ssa_op_iter operands;
    FOR_EACH_SSA_TREE_OPERAND (name, const_cast<gimple *>(test), operands, SSA_OP_USE) {
        imm_use_iterator uses;
        use_operand_p use = nullptr;
        unsigned seen = 0;
        FOR_EACH_IMM_USE_FAST (use, uses, name) {
            const gimple *user = USE_STMT(use);
            const check_kind kind = kind_of_operation(user);
            const bool is_checked =
                (kind == CHECK_SHIFT && (active_sanitizers() & SANITIZE_SHIFT)) ||
                (kind == CHECK_DIVISION && (active_sanitizers() & SANITIZE_DIVIDE));
            if (is_checked && gimple_assign_rhs2(user) == name &&
                gimple_bb(user) != gimple_bb(test))
                return user;
            if (!is_gimple_debug(user) && ++seen == MAX_STATEMENTS)
                break;
        }
        const gimple *source = SSA_NAME_DEF_STMT(name);
        const gimple *found =
            depth && gimple_bb(source) == gimple_bb(test) && is_gimple_assign(source)
                ? operation_tested_by(source, depth - 1)
                : nullptr;
        if (found)
            return found;
    }
    return nullptr;
}

bool may_be_sanitizers_trap(const gcall *call)
{
    return active_sanitizers() && gimple_call_builtin_p(call, BUILT_IN_TRAP);
}

const gcall *direct_call(gimple_stmt_iterator at)
{
    const gcall *call = gsi_end_p(at) ? nullptr : dyn_cast<gcall *>(gsi_stmt(at));
    return call && gimple_call_fndecl(call) ? call : nullptr;
}

const gcall *first_call(basic_block block)
{
    gimple_stmt_iterator at = gsi_start_nondebug_bb(block);
    for (unsigned i = 0; i < MAX_STATEMENTS && !gsi_end_p(at); i++, gsi_next_nondebug(&at))
        if (gimple_vdef(gsi_stmt(at)) || is_gimple_call(gsi_stmt(at)))
            return direct_call(at);
    return nullptr;
}

} // namespace

failure failure_along(edge way)
{
    basic_block block = way->dest;
    for (unsigned i = 0; i < MAX_FORWARDERS && single_succ_p(block) &&
                         gsi_end_p(gsi_start_nondebug_after_labels_bb(block));
         i++)
        block = single_succ(block);
    const gcall *call = active_sanitizers() ? first_call(block) : nullptr;
    if (call && kind_of_handler(call) != NO_CHECK)
        return {call, kind_of_handler(call)};
    call = direct_call(gsi_last_nondebug_bb(block));
    failure found =
        call && gimple_call_noreturn_p(call) ? failure_at(call) : failure{nullptr, NO_CHECK};
    if (found.call && may_be_sanitizers_trap(call))
        found.kind = kind_of_branch(way, found.kind);
    return found;
}

failure failure_at(const gimple *statement)
{
    const gcall *call = dyn_cast<const gcall *>(statement);
    if (!call || !gimple_call_fndecl(call))
        return {nullptr, NO_CHECK};
    if (kind_of_handler(call) != NO_CHECK)
        return {call, kind_of_handler(call)};
    if (!gimple_call_noreturn_p(call) || !reports_fault(gimple_call_fndecl(call)))
        return {nullptr, NO_CHECK};
    const check_kind kind = may_be_sanitizers_trap(call) ? recorded_kind(call) : NO_CHECK;
    return {call, kind == NO_CHECK ? CHECK_ASSERTION : kind};
}

bool has_noreturn_call(const cgraph_node *node)
{
    for (const cgraph_edge *call = node->callees; call; call = call->next_callee)
        if (TREE_THIS_VOLATILE(call->callee->decl))
            return true;
    return false;
}

void locate_checks(function *fun)
{
    if (!(flag_sanitize & (SANITIZE_UNDEFINED | SANITIZE_UNDEFINED_NONDEFAULT)))
        return;
    hash_map<int_hash<location_t, UNKNOWN_LOCATION>, const gimple *> operations;
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, fun)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (gimple_has_location(gsi_stmt(at)) && kind_of_operation(gsi_stmt(at)) != NO_CHECK)
                operations.put(place_of_statement(gsi_stmt(at)), gsi_stmt(at));
    if (!kinds_by_place)
        kinds_by_place = new std::remove_pointer_t<decltype(kinds_by_place)>;
    FOR_EACH_BB_FN (block, fun) {
        gcond *branch = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)));
        for (edge way : block->succs) {
            const gcall *call = branch ? failure_along(way).call : nullptr;
            if (!call || !gimple_has_location(call) ||
                !(may_be_sanitizers_trap(call) || kind_of_handler(call) != NO_CHECK))
                continue;
            const gimple **placed = operations.get(place_of_statement(call));
            const gimple *checked = placed ? *placed : operation_tested_by(branch, MAX_DEPTH);
            if (!checked || gimple_bb(checked) == gimple_bb(call))
                continue;
            kinds_by_place->put(place_of_statement(call), kind_of_operation(checked));
            gimple_set_location(branch, gimple_location(call));
        }
    }
}

location_t site_of(const gimple *statement)
{
    if (gimple_code(statement) != GIMPLE_COND || gimple_has_location(statement))
        return gimple_location(statement);
    for (edge way : gimple_bb(statement)->succs)
        if (const gcall *call = single_pred_p(way->dest) ? failure_along(way).call : nullptr)
            return gimple_location(call);
    return gimple_location(statement);
}

void locate_guards(function *fun)
{
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, fun)
        if (gcond *branch = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block))))
            gimple_set_location(branch, site_of(branch));
}
