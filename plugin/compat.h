/* Every difference between GCC versions.  No file outside plugin/compat/ tests the version. */
#ifndef RANGER_COMPAT_H
#define RANGER_COMPAT_H

#include "plugin/compat/host-bugs.h"
#include "plugin/compat/passes.h"
#include "plugin/compat/ranges.h"
#include "plugin/compat/statements.h"

#endif
