/* Tells the branches that are checks from the others, by where they lead. */
#ifndef RANGER_PLUGIN_READ_FAILURES_H
#define RANGER_PLUGIN_READ_FAILURES_H

#include "plugin/compat.h"

struct failure {
    /* Null if the edge leads to no failure. */
    const gcall *call;
    check_kind kind;
};

/* WAY is an outgoing edge of a GIMPLE_COND. */
failure failure_along(edge way);
failure failure_at(const gimple *statement);
/* Whether a function calls one that does not return, as any with an assertion does. */
bool has_noreturn_call(const cgraph_node *node);
/* Call before FUN is optimised.  Records what each of a sanitizer's traps checks, and gives its
   branch the location of the checked operation, where GCC has that of the whole statement. */
void locate_checks(function *fun);
/* The location of STATEMENT.  A loop's guard has none, but may have become a check by leading
   straight to a failure; it then has the location of that. */
location_t site_of(const gimple *statement);
/* Call after FUN is optimised.  Gives each branch the location that site_of finds. */
void locate_guards(function *fun);

#endif
