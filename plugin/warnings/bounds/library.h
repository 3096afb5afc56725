/* Recognises the functions of the C library, and the containers and algorithms of C++'s. */
#ifndef RANGER_PLUGIN_BOUNDS_LIBRARY_H
#define RANGER_PLUGIN_BOUNDS_LIBRARY_H

#include "plugin/cxx-library.h"
#include "plugin/warnings/bounds/bridge.h"

/* The function in whose source the statements of SCOPE were written. */
tree function_of_scope(tree scope);

library_name library_name_of(const gimple *call);

/* False unless STATEMENT calls a member function of one of the library's sequences. */
bool find_container_action(const gimple *statement, container_action *action);
/* For bounds_host. */
bool container_call(const ir_node *call, ir_container_call *found);

#endif
