/* Finds the trap, abort or sanitizer handler that an edge leads to, and so the kind of its
   check. */
#include "plugin/read/failures.h"

#include "plugin/read/view.h"

#include "cgraph.h"

namespace
{

/* The most statements examined in a successor of a branch, and empty blocks skipped. */
enum { MAX_STATEMENTS = 16, MAX_FORWARDERS = 2 };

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
   checked operation. */
check_kind kind_of_trap(const gcall *trap, basic_block onwards)
{
    const location_t place = get_pure_location(gimple_location(trap));
    gimple_stmt_iterator at = gsi_start_nondebug_bb(onwards);
    for (unsigned i = 0; i < MAX_STATEMENTS && !gsi_end_p(at); i++, gsi_next_nondebug(&at))
        if (kind_of_operation(gsi_stmt(at)) != NO_CHECK &&
            get_pure_location(gimple_location(gsi_stmt(at))) == place)
            return kind_of_operation(gsi_stmt(at));
    return CHECK_ASSERTION;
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
    const gcall *call = flag_sanitize ? first_call(block) : nullptr;
    if (call && kind_of_handler(call) != NO_CHECK)
        return {call, kind_of_handler(call)};
    call = direct_call(gsi_last_nondebug_bb(block));
    if (!call || !gimple_call_noreturn_p(call) || !reports_fault(gimple_call_fndecl(call)))
        return {nullptr, NO_CHECK};
    if (!flag_sanitize || !gimple_call_builtin_p(call, BUILT_IN_TRAP))
        return {call, CHECK_ASSERTION};
    return {call, kind_of_trap(call, other_edge(way)->dest)};
}
