/* Empty `asm` statements that make GCC compute a value, or hide where one comes from.  Only
   a function with overflow checks gets them. */
#ifndef RANGER_KEEPERS_H
#define RANGER_KEEPERS_H

#include "plugin/read/view.h"

/* Keeps GCC from moving or deleting STATEMENT, which has a result. */
void keep_result(gimple *statement);
/* As in ir_editor. */
void shield(ir_node *name);

bool is_keeper(const gimple *statement);
/* Appends the statements that hold NAME in place. */
void list_keepers(tree name, vec<gimple *> *keepers);
bool is_kept(tree name);

#endif
