#include "plugin/warnings/diagnostics.h"

#include "plugin/read/spelling.h"

#include "calls.h"
#include "cpplib.h"
#include "substring-locations.h"

namespace
{

opt_code gcc_option(warning_option option)
{
    static const opt_code codes[] = {
        OPT_Walloca,   OPT_Walloca_larger_than_, OPT_Wvla_larger_than_,
        OPT_Wrestrict, OPT_Wformat_overflow_,    OPT_Wformat_truncation_,
    };
    return codes[option];
}

/* SPAN may be null. */
location_t location_of_span(gimple *call, const text_span *span)
{
    tree text = span ? gimple_call_arg(call, span->argument) : NULL_TREE;
    const bool is_literal = text && TREE_CODE(text) == ADDR_EXPR && EXPR_HAS_LOCATION(text) &&
                            TREE_CODE(TREE_OPERAND(text, 0)) == STRING_CST;
    if (!is_literal || from_macro_expansion_at(EXPR_LOCATION(text)))
        return location_of(call);
    const int first = int(span->start), last = int(span->start + span->length - 1);
    location_t whole = EXPR_LOCATION(text), part = UNKNOWN_LOCATION;
    const char *failure =
        substring_loc(whole, TREE_TYPE(text), first, first, last).get_location(&part);
    return failure ? whole : part;
}

/* The messages are made by the passes, and take no arguments. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-security"

bool warn(const ir_node *node, warning_option option, const text_span *span, const char *message)
{
    gimple *call = gcc_statement(node);
    const location_t place = location_of_span(call, span);
    /* With the BLOCK in its location, GCC prints the functions that the call was inlined into. */
    tree scope = gimple_block(call);
    return warning_at(scope ? set_block(place, scope) : place, gcc_option(option), message);
}

void note(const ir_node *call, const char *message)
{
    inform(location_of(gcc_statement(call)), message);
}

#pragma GCC diagnostic pop

bool is_silenced(const ir_node *call, warning_option option)
{
    return warning_suppressed_p(gcc_statement(call), gcc_option(option));
}

void silence(const ir_node *call, warning_option option)
{
    suppress_warning(gcc_statement(call), gcc_option(option));
}

call_site site_of(const ir_node *call)
{
    return site_of_statement(gcc_statement(call));
}

const char *name_of(const ir_node *value)
{
    tree ref = gcc_value(value);
    return ref && TREE_CODE(ref) == SSA_NAME ? spelling(value, ref) : nullptr;
}

const char *target_of(const ir_node *statement)
{
    tree target = gimple_get_lhs(gcc_statement(statement));
    if (target && TREE_CODE(target) == SSA_NAME)
        target = SSA_NAME_VAR(target);
    return spelling(statement, target);
}

const char *callee_name(const ir_node *call)
{
    tree callee = gimple_call_fndecl(gcc_statement(call));
    return callee && DECL_NAME(callee) ? IDENTIFIER_POINTER(DECL_NAME(callee)) : nullptr;
}

unsigned line_of(const ir_node *node)
{
    return node->statement ? expand_location(location_of(gcc_statement(node))).line : 0;
}

bool allocation_of(const ir_node *node, stack_allocation *allocation)
{
    gcall *call = as_a<gcall *>(gcc_statement(node));
    if (!gimple_alloca_call_p(call))
        return false;
    const bool has_promise = gimple_call_builtin_p(call, BUILT_IN_ALLOCA_WITH_ALIGN_AND_MAX);
    *allocation = {gimple_call_alloca_for_var_p(call), bb_loop_depth(gimple_bb(call)) > 0,
                   has_promise ? node->operands[2] : nullptr};
    return true;
}

} // namespace

location_t location_of(gimple *statement)
{
    const location_t *outside = block_nonartificial_location(gimple_block(statement));
    return expansion_point_location_if_in_system_header(outside ? *outside
                                                                : gimple_location(statement));
}

call_site site_of_statement(gimple *call)
{
    const location_t *outside = block_nonartificial_location(gimple_block(call));
    const location_t own = get_pure_location(gimple_location(call));
    return {own, outside ? get_pure_location(*outside) : own,
            in_system_header_at(location_of(call)) != 0};
}

const ir_reporter gimple_reporter = {
    warn,    note,      is_silenced, silence, site_of,
    name_of, target_of, callee_name, line_of, allocation_of,
};
