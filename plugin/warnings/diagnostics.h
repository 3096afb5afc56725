/* Warnings and notes through GCC's diagnostics, as ir/diagnostics.h asks for them. */
#ifndef RANGER_DIAGNOSTICS_H
#define RANGER_DIAGNOSTICS_H

#include "plugin/warnings/bridge.h"

extern const ir_reporter gimple_reporter;

/* The user's own line, even for code from a fortifying wrapper or a system header's macro. */
location_t location_of(gimple *statement);
call_site site_of_statement(gimple *call);

#endif
