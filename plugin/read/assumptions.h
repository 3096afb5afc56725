/* What holds once a statement has run, appended to its block as IR_ASSUME nodes. */
#ifndef RANGER_ASSUMPTIONS_H
#define RANGER_ASSUMPTIONS_H

#include "plugin/read/view.h"

/* ACCESS is a load or a store. */
void assume_after_access(ir_block *block, gimple *access);
/* TOUCHES_MEMORY says that the call's result or an argument is a reference to memory. */
void assume_after_call(const ir_node *node, bool touches_memory);

#endif
