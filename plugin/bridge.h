/* The engine's headers and GCC's, in an order that works.  The engine's come first, because GCC's
   poison and redefine parts of the C library. */
#ifndef RANGER_PLUGIN_BRIDGE_H
#define RANGER_PLUGIN_BRIDGE_H

extern "C" {
#include "cache/calls/encoding.h"
#include "cache/calls/library.h"
#include "cache/path.h"
#include "ir/build.h"
#include "ir/check.h"
#include "ir/memory.h"
#include "ir/order.h"
#include "ir/source.h"
#include "passes/checks/checks.h"
#include "passes/checks/failures.h"
#include "passes/loops/loops.h"
#include "passes/report/capture.h"
#include "passes/report/compare.h"
#include "passes/report/confirm.h"
#include "passes/report/failing.h"
#include "passes/report/graph.h"
#include "passes/report/survey.h"
#include "passes/rvrp/rvrp.h"
#include "passes/rvrp/slots.h"
#include "passes/thread/thread.h"
#include "passes/values/values.h"
#include "range-ops/frange.h"
}

/* GCC's headers do not include what they need, so each group depends on those above it. */
#include "gcc-plugin.h"

#include "backend.h"
#include "target.h"
#include "tree.h"

#include "gimple.h"
#include "memmodel.h"
#include "ssa.h"
#include "tree-pass.h"

#include "attribs.h"
#include "cfgloop.h"
#include "diagnostic-core.h"
#include "fold-const.h"
#include "gimple-iterator.h"
#include "tm_p.h"

#include "gimple-fold.h"
#include "tree-cfg.h"
#include "tree-eh.h"

#define EXPORTED __attribute__((visibility("default")))

#endif
