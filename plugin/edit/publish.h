/* Gives GCC the global ranges that a pass has found; see ir/edit.h. */
#ifndef RANGER_EDIT_PUBLISH_H
#define RANGER_EDIT_PUBLISH_H

#include "plugin/read/view.h"

void publish_result(ir_function *function, range values);
void publish_range(ir_node *name, range values);

#endif
