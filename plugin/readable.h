/* Loads that cannot fault, although GCC thinks that they may. */
#ifndef RANGER_READABLE_H
#define RANGER_READABLE_H

#include "plugin/view.h"

/* As in ir_check_reader and ir_editor. */
bool can_load_early(const ir_node *load);
void allow_early_load(ir_node *load);

#endif
