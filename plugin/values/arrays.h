/* Which statements may write to an array, wherever in it they write. */
#ifndef RANGER_PLUGIN_VALUES_ARRAYS_H
#define RANGER_PLUGIN_VALUES_ARRAYS_H

#include "plugin/read/view.h"

/* As in ir_value_host. */
void *local_array(const ir_node *load);
bool array_stores(void *array, const ir_node *load, ir_node_list *stores);
bool stream_writers(const ir_loop *loop, const ir_node *load, ir_node_list *stores);

#endif
