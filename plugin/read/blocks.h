/* Reads a block of GIMPLE into its view.  The functions are those of ir_reader. */
#ifndef RANGER_BLOCKS_H
#define RANGER_BLOCKS_H

#include "plugin/read/view.h"

void read_block(ir_block *block);
void read_name(ir_node *name);
ir_block *successor(ir_block *block, unsigned index, unsigned *pred_index);

#endif
