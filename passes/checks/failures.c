/* Recognises the functions that report a fault by their names. */
#include "passes/checks/failures.h"

#include <string.h>

bool name_reports_fault(const char *name)
{
    static const char *const parts[] = {"abort", "assert", "out_of_range", "chk_fail", "panic"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (strstr(name, parts[i]))
            return true;
    return false;
}

bool name_is_sanitizer_handler(const char *name)
{
    return strstr(name, "__ubsan_handle_");
}
