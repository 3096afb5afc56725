#include "plugin/read/survey.h"

#include "plugin/program/notes.h"
#include "plugin/read/operations.h"

#include "asan.h"
#include "cgraph.h"

#include <float.h>

namespace
{

enum : unsigned {
    WATCHES_EXCEPTIONS = 1,
    HAS_TRAPV = 2,
    /* It calls a sanitizer's handler that returns, and then goes on to a faulty operation. */
    SURVIVES_FAULTS = 4,
    MISJUDGES_CONVERSION = 8,
    /* See leaves_overflow_to_bounds.  Inlining may take such code into any function. */
    LEAVES_OVERFLOW_TO_BOUNDS = 16,
    CONVERTS_REALS = 32,
};

const unsigned bounds_sanitizers = SANITIZE_BOUNDS | SANITIZE_OBJECT_SIZE;

unsigned unit_traits;
/* In the link step of LTO: the sanitizers whose checks the compile steps have put in the code. */
uint64_t earlier_sanitizers;

/* The functions of C, Fortran and the targets that read the exception flags, or make exceptions
   trap. */
bool watches_exceptions(tree function)
{
    static const char *const prefixes[] = {
        "fetestexcept",     "fegetexceptflag",   "feenableexcept",
        "fegetenv",         "feholdexcept",      "fesetenv",
        "feupdateenv",      "_gfortran_set_fpe", "_gfortran_ieee_procedure",
        "ia32_stmxcsr",     "ia32_fnstsw",       "ia32_fnstenv",
        "aarch64_get_fpsr", "arm_get_fpscr",     "mffs",
        "riscv_frflags",    "s390_efpc",
    };
    tree name = DECL_ASSEMBLER_NAME_SET_P(function) ? DECL_ASSEMBLER_NAME_RAW(function)
                                                    : DECL_NAME(function);
    if (!name)
        return false;
    const char built_in[] = "__builtin_";
    const char *text = IDENTIFIER_POINTER(name);
    text += startswith(text, built_in) ? sizeof built_in - 1 : 0;
    for (const char *prefix : prefixes)
        if (startswith(text, prefix))
            return true;
    return false;
}

/* Whether the unit checks bounds, and its flags or an attribute exempt FUNCTION's arithmetic. */
bool leaves_overflow_to_bounds(tree function)
{
    return (flag_sanitize & bounds_sanitizers) && !opt_for_fn(function, flag_wrapv) &&
           !opt_for_fn(function, flag_trapv) && !sanitize_flags_p(SANITIZE_SI_OVERFLOW, function);
}

bool converts_reals(tree function)
{
    basic_block block;
    struct function *body = DECL_STRUCT_FUNCTION(function);
    if (body && body->cfg)
        FOR_EACH_BB_FN (block, body)
            for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
                if (converts_real_to_signed(gsi_stmt(at)))
                    return true;
    return false;
}

/* A handler shows its sanitizer in an object that was compiled without the plugin too. */
void survey_handler(tree function)
{
    if (!fndecl_built_in_p(function, BUILT_IN_NORMAL))
        return;
    switch (DECL_FUNCTION_CODE(function)) {
#define HANDLER(name, sanitizer)                                                                   \
    case BUILT_IN_UBSAN_HANDLE_##name:                                                             \
        unit_traits |= SURVIVES_FAULTS;                                                            \
        gcc_fallthrough();                                                                         \
    case BUILT_IN_UBSAN_HANDLE_##name##_ABORT:                                                     \
        earlier_sanitizers |= (sanitizer);                                                         \
        break
        HANDLER(SHIFT_OUT_OF_BOUNDS, SANITIZE_SHIFT);
        HANDLER(DIVREM_OVERFLOW, SANITIZE_DIVIDE);
        HANDLER(FLOAT_CAST_OVERFLOW, SANITIZE_FLOAT_CAST);
        HANDLER(INVALID_BUILTIN, SANITIZE_BUILTIN);
#undef HANDLER
    default:
        break;
    }
}

void survey_earlier_steps(tree function)
{
    note found(function, NOTE_SURVEY);
    unit_traits |= unsigned(words_take(&found.list));
    earlier_sanitizers |= uint64_t(words_take(&found.list));
    survey_handler(function);
}

} // namespace

void survey_unit()
{
    cgraph_node *node;
    FOR_EACH_FUNCTION (node) {
        if (!node->definition && watches_exceptions(node->decl))
            unit_traits |= WATCHES_EXCEPTIONS;
        if (node->definition && opt_for_fn(node->decl, flag_trapv))
            unit_traits |= HAS_TRAPV;
        if (in_lto_p)
            survey_earlier_steps(node->decl);
        else if (node->definition && leaves_overflow_to_bounds(node->decl))
            unit_traits |= LEAVES_OVERFLOW_TO_BOUNDS;
        if (!in_lto_p && (flag_sanitize & bounds_sanitizers) && converts_reals(node->decl))
            unit_traits |= CONVERTS_REALS;
    }
}

void survey_body(function *body)
{
    if (!in_lto_p || (active_sanitizers() & SANITIZE_SI_OVERFLOW))
        return;
    basic_block block;
    FOR_EACH_BB_FN (block, body)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (is_overflow_check(gsi_stmt(at)))
                earlier_sanitizers |= SANITIZE_SI_OVERFLOW;
}

void note_misjudged_conversion()
{
    unit_traits |= MISJUDGES_CONVERSION;
}

void pass_survey_on()
{
    /* The link step drops the checks of the others, unless it has their flags itself. */
    const uint64_t lasting = SANITIZE_SI_OVERFLOW | SANITIZE_SHIFT | SANITIZE_DIVIDE |
                             SANITIZE_FLOAT_CAST | SANITIZE_FLOAT_DIVIDE | SANITIZE_VLA |
                             SANITIZE_BUILTIN;
    if (!unit_traits && !(active_sanitizers() & lasting))
        return;
    note found;
    words_add(&found.list, unit_traits);
    words_add(&found.list, int64_t(active_sanitizers() & lasting));
    found.attach_to_all_functions(NOTE_SURVEY);
}

uint64_t active_sanitizers()
{
    return flag_sanitize | earlier_sanitizers;
}

bool has_returning_handlers()
{
    return unit_traits & SURVIVES_FAULTS;
}

bool converts_real_to_signed(const gimple *statement)
{
    const gcall *call = dyn_cast<const gcall *>(statement);
    const bool takes_real =
        call
            ? gimple_call_num_args(call) && SCALAR_FLOAT_TYPE_P(TREE_TYPE(gimple_call_arg(call, 0)))
            : is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == FIX_TRUNC_EXPR;
    tree result = takes_real ? gimple_get_lhs(statement) : NULL_TREE;
    return result && INTEGRAL_TYPE_P(TREE_TYPE(result)) && !TYPE_UNSIGNED(TREE_TYPE(result));
}

bool unit_converts_reals()
{
    return (unit_traits & CONVERTS_REALS) || flag_generate_lto || in_lto_p;
}

bool unit_misjudges_conversion()
{
    return unit_traits & MISJUDGES_CONVERSION;
}

bool flags_check_only_bounds()
{
    return (active_sanitizers() & bounds_sanitizers) && !flag_wrapv && !flag_trapv &&
           (!flags_check_overflow() || (unit_traits & LEAVES_OVERFLOW_TO_BOUNDS));
}

bool flags_check_overflow()
{
    return flag_trapv || (active_sanitizers() & SANITIZE_SI_OVERFLOW);
}

bool flags_change_float_results()
{
    return flag_unsafe_math_optimizations || flag_associative_math || flag_reciprocal_math ||
           flag_finite_math_only || !flag_signed_zeros;
}

bool has_floats_beyond_us()
{
    const int most_digits = flags_change_float_results() ? 0 : DBL_MANT_DIG;
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME (version, name, cfun)
        if (SCALAR_FLOAT_TYPE_P(TREE_TYPE(name)) &&
            REAL_MODE_FORMAT(TYPE_MODE(TREE_TYPE(name)))->p > most_digits)
            return true;
    return false;
}

bool float_exceptions_matter()
{
    return flag_signaling_nans || (flag_trapping_math && (global_options_set.x_flag_trapping_math ||
                                                          cfun->can_throw_non_call_exceptions ||
                                                          (unit_traits & WATCHES_EXCEPTIONS)));
}

/* Checks are held in place by `asm` statements, which a transaction may not contain.  A function
   without the checking flags gets none either, although it may call one that has them. */
bool is_left_to_gcc()
{
    /* A variable that is not volatile survives longjmp only by luck, and -Wclobbered names those
       that do not.  Other edits than GCC's would change both. */
    if (cfun->calls_setjmp && !active_sanitizers() && !flag_trapv)
        return true;
    return flags_check_overflow() ? flag_tm : unit_traits & HAS_TRAPV;
}
