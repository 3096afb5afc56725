/* Types, statements and flags that differ between GCC versions. */
#ifndef RANGER_STATEMENTS_H
#define RANGER_STATEMENTS_H

#include "plugin/bridge.h"

#include "bversion.h"

#if BUILDING_GCC_MAJOR < 11 || BUILDING_GCC_MAJOR > 16
#error "Ranger supports GCC 11 to 16; choose one with make GCC=..."
#endif

/* What GCC 11 lacks */

#if BUILDING_GCC_MAJOR < 12

inline bool startswith(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* A statement has one mark for all options. */
inline bool warning_suppressed_p(const gimple *statement, opt_code)
{
    return gimple_no_warning_p(statement);
}

inline bool warning_suppressed_p(const_tree decl, opt_code)
{
    return TREE_NO_WARNING(decl);
}

inline void suppress_warning(tree decl, opt_code)
{
    TREE_NO_WARNING(decl) = 1;
}

inline void suppress_warning(gimple *statement, opt_code)
{
    gimple_set_no_warning(statement, true);
}

#endif

/* Types and statements */

/* A type for arithmetic that none of C's standard ones fits. */
inline tree unusual_integer_type(unsigned precision, bool is_signed)
{
#if BUILDING_GCC_MAJOR >= 14
    if (precision > MAX_FIXED_MODE_SIZE)
        return build_bitint_type(precision, !is_signed);
#endif
    return build_nonstandard_integer_type(precision, !is_signed);
}

/* Whether a check of one of these SANITIZERS may report and go on. */
inline bool sanitizer_returns(unsigned sanitizers)
{
    /* The link has the last word on that. */
    if (flag_generate_lto && !flag_wpa)
        return sanitizers;
#if BUILDING_GCC_MAJOR >= 13
    sanitizers &= ~flag_sanitize_trap;
#else
    sanitizers = flag_sanitize_undefined_trap_on_error ? 0 : sanitizers;
#endif
    return flag_sanitize_recover & sanitizers;
}

/* Whether STATEMENT is the call that ties an array to its `counted_by` member. */
inline bool is_size_marker(const gimple *statement)
{
#if BUILDING_GCC_MAJOR >= 15
    return gimple_call_internal_p(statement, IFN_ACCESS_WITH_SIZE);
#else
    (void)statement;
    return false;
#endif
}

/* How far the last argument of .UBSAN_BOUNDS lies above the last valid index. */
const int BOUND_EXCESS = BUILDING_GCC_MAJOR >= 13;

/* Whether -ftrivial-auto-var-init is on. */
inline bool initializes_variables()
{
#if BUILDING_GCC_MAJOR >= 12
    return flag_auto_var_init == AUTO_INIT_ZERO || flag_auto_var_init == AUTO_INIT_PATTERN;
#else
    return false;
#endif
}

inline bool is_deferred_init(const gimple *statement)
{
#if BUILDING_GCC_MAJOR >= 12
    return gimple_call_internal_p(statement, IFN_DEFERRED_INIT);
#else
    (void)statement;
    return false;
#endif
}

/* Whether CALL, a .DEFERRED_INIT, gives a pattern rather than zeros. */
inline bool gives_pattern(const gimple *call)
{
#if BUILDING_GCC_MAJOR >= 12
    return (TREE_INT_CST_LOW(gimple_call_arg(call, 1)) & (AUTO_INIT_PATTERN | AUTO_INIT_ZERO)) ==
           AUTO_INIT_PATTERN;
#else
    (void)call;
    return false;
#endif
}

/* Whether one VALUE in an array's initialiser stands for several elements. */
inline bool is_run_of_elements(const_tree value)
{
#if BUILDING_GCC_MAJOR >= 15
    return TREE_CODE(value) == RAW_DATA_CST;
#else
    (void)value;
    return false;
#endif
}

/* False if CALL, which counts leading or trailing zeros, is undefined for zero. */
inline bool count_at_zero(const gcall *call, int *count)
{
    if (!gimple_call_internal_p(call))
        return false;
#if BUILDING_GCC_MAJOR >= 14
    if (gimple_call_num_args(call) < 2)
        return false;
    *count = tree_to_shwi(gimple_call_arg(call, 1));
    return true;
#else
    const int usable_in_gimple = 2;
    const scalar_int_mode mode = SCALAR_INT_TYPE_MODE(TREE_TYPE(gimple_call_arg(call, 0)));
    if (gimple_call_internal_fn(call) == IFN_CLZ)
        return CLZ_DEFINED_VALUE_AT_ZERO(mode, *count) == usable_in_gimple;
    return CTZ_DEFINED_VALUE_AT_ZERO(mode, *count) == usable_in_gimple;
#endif
}

inline bool is_assumption(const gcall *call)
{
#if BUILDING_GCC_MAJOR >= 13
    return gimple_call_internal_p(call, IFN_ASSUME);
#else
    (void)call;
    return false;
#endif
}

#endif
