/* Keeps facts about one function from passing for those of another that GCC merges with it.  Two
   bodies can be the same and their facts differ: these may rest on code that has since been
   deleted, or on tests that were left behind when the body was split off. */
#ifndef RANGER_REMEDIES_MERGING_H
#define RANGER_REMEDIES_MERGING_H

#include "plugin/pipeline.h"

/* Has each function marked with a hash of the facts that GCC holds, in an attribute.  GCC merges
   only functions with equal attributes, also in a link that does not load the plugin. */
void register_function_marks(const char *plugin_name, compilation *unit);
/* Drops our own summaries of the functions that have been merged. */
void forget_merged_functions(session *unit);

#endif
