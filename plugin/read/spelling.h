/* Variables and their members as the source spells them, such as `list->length`. */
#ifndef RANGER_PLUGIN_READ_SPELLING_H
#define RANGER_PLUGIN_READ_SPELLING_H

#include "plugin/read/view.h"

/* REF is a reference or an SSA name.  The variable that its spelling starts from, or null if it has
   no spelling. */
tree spelled_variable(tree ref);
/* Null if REF is null or has no spelling.  The text lives as long as the view of NODE. */
const char *spelling(const ir_node *node, tree ref);

#endif
