/* References as passes/warnings/bounds/host.h shows them. */
#ifndef RANGER_PLUGIN_BOUNDS_PATHS_H
#define RANGER_PLUGIN_BOUNDS_PATHS_H

#include "plugin/warnings/bounds/bridge.h"

/* The size of a variable or a literal, if the program can be held to it. */
int64_t size_of_object(tree base);
/* The name of the variable or member that REF is, or is an element of; or null. */
const char *name_of_reference(tree ref);
/* Whether SIZE bytes from the start of FIELD end where FIELD or a later member does. */
bool reaches_member_boundary(tree field, int64_t size);

/* For bounds_host. */
unsigned paths_in(const ir_node *statement, ir_path *paths);
bool path_of_address(ir_function *function, const ir_node *pointer, ir_path *path);

#endif
