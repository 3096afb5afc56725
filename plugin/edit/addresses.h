/* Cheaper instructions for the bounds checks that stay, and for the accesses behind them.  This
   runs last, as it hides from GCC's optimisers what the code means. */
#ifndef RANGER_PLUGIN_EDIT_ADDRESSES_H
#define RANGER_PLUGIN_EDIT_ADDRESSES_H

#include "plugin/read/view.h"

void tune_addresses(const pass_context *pass);

#endif
