/* Gives the pass's warnings, and filters GCC's.

   The findings are held until the end of the compilation.  Where GCC reports the same line by then,
   its warning stands and ours is dropped, so options, pragmas and the chain of inlined calls stay
   as users know them.  Only a fault in some iteration of a loop, which GCC reports as one of its
   own copies, is given in our words instead, under GCC's option. */
#ifndef RANGER_PLUGIN_BOUNDS_REPORTS_H
#define RANGER_PLUGIN_BOUNDS_REPORTS_H

#include "plugin/warnings/bounds/history.h"

/* Starts the filter, or restarts it after GCC has reset its hooks.  What is withdrawn is noted in
   the dump of the pass DUMP_NUMBER. */
void watch_warnings(statement_history *history, int dump_number);
/* FINDING comes from the current function. */
void hold_finding(const bounds_finding &finding);
void report_findings();

/* For PLUGIN_REGISTER_GGC_ROOTS. */
extern const ggc_root_tab finding_roots[];

#endif
