/* A long function with one question in its middle, whose answer lies nearby. */
#ifndef RANGER_ONE_SHOT_H
#define RANGER_ONE_SHOT_H

#include "testsuite/unit/host.h"

typedef struct one_shot {
    host_function function;
    const host_value *name;
    const host_block *block;
} one_shot;

/* KIND is IR_PARAMETER, or IR_OPAQUE for a name that is defined near the question. */
void one_shot_build(one_shot *shot, unsigned block_count, ir_kind kind);
/* Opens a view, asks a new ranger once, and closes the view.  True if the answer is exact. */
bool one_shot_ask(one_shot *shot);

#endif
