#include "passes/warnings/bounds/filter.h"

const char *bounds_withdraws(const gcc_warning *warning)
{
    if (warning->is_replaced)
        return "the fault is reported with its witness instead";
    if (warning->is_repeated)
        return "it has been given already";
    if (warning->is_confirmed)
        return NULL;
    if (warning->has_fixed_address)
        return "the address is a fixed one";
    if (warning->fits_short_block)
        return "the access stays inside a deliberately short allocation";
    if (warning->stops_at_nul)
        return "the call stops at the string's nul, before its bound";
    if (warning->explains_array_sizes)
        return "the call passes a whole matrix, or the array's real length";
    if (warning->grade == GRADE_DEAD)
        return "the statement cannot be reached";
    if (warning->is_in_library && warning->grade != GRADE_FAULTY)
        return "it is inside the standard library, and the user's code does not confirm it";
    if (warning->was_withdrawn)
        return "an earlier one about the same statement was";
    if (warning->grade != GRADE_NO_EVIDENCE || !warning->is_understood || warning->must_fail)
        return NULL;
    if (warning->is_copied)
        return "only a copy that the optimiser made is at fault";
    if (warning->is_merged && warning->function_grade <= GRADE_NO_EVIDENCE)
        return "only an access that the optimiser merged from others is at fault";
    return NULL;
}
