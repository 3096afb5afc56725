/* What api/ranger-api.h offers to other plugins. */
#ifndef RANGER_PLUGIN_API_H
#define RANGER_PLUGIN_API_H

#include "plugin/pipeline.h"

/* Until this is called, no handle can be opened. */
void offer_api(compilation *unit);

#endif
