/* The object files of LTO, with what each version's header needs. */
#ifndef RANGER_COMPAT_STREAMS_H
#define RANGER_COMPAT_STREAMS_H

#include "plugin/compat.h"

#include "cgraph.h"

#if BUILDING_GCC_MAJOR < 12
/* gcov-io.h includes a header that is not installed.  Only the layout of one type is needed. */
#define GCC_GCOV_IO_H
struct gcov_summary {
    unsigned runs;
    int64_t sum_max;
};
#endif

#include "lto-streamer.h"

#endif
