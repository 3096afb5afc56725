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

#endif
