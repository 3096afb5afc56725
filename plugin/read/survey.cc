#include "plugin/read/survey.h"

#include "cgraph.h"

#include <float.h>

namespace
{

bool unit_watches_exceptions, unit_has_trapv;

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

} // namespace

void survey_unit()
{
    cgraph_node *node;
    FOR_EACH_FUNCTION (node) {
        unit_watches_exceptions |= !node->definition && watches_exceptions(node->decl);
        unit_has_trapv |= node->definition && opt_for_fn(node->decl, flag_trapv);
    }
}

bool flags_check_overflow()
{
    return flag_trapv || (flag_sanitize & SANITIZE_SI_OVERFLOW);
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
    return flag_signaling_nans ||
           (flag_trapping_math && (global_options_set.x_flag_trapping_math ||
                                   cfun->can_throw_non_call_exceptions || unit_watches_exceptions));
}

/* Checks are held in place by `asm` statements, which a transaction may not contain.  A function
   without the checking flags gets none either, although it may call one that has them. */
bool is_left_to_gcc()
{
    /* A variable that is not volatile survives longjmp only by luck, and -Wclobbered names those
       that do not.  Other edits than GCC's would change both. */
    if (cfun->calls_setjmp && !flag_sanitize && !flag_trapv)
        return true;
    return flags_check_overflow() ? flag_tm : unit_has_trapv;
}
