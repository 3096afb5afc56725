/* What an operation does besides computing a value.  GCC deletes an operation once nothing uses its
   value, even if it would have trapped or raised an exception, so a pass must ask before it takes
   a use away. */
#ifndef RANGER_EFFECTS_H
#define RANGER_EFFECTS_H

#include "cache/ranger.h"

enum {
    /* An overflow check that may fail. */
    EFFECT_CHECK = 1,
    EFFECT_FLOAT_EXCEPTION = 2,
};

/* The effects of NODE, an operation or a branch, alone. */
unsigned effects_own(ranger *engine, const ir_node *node);
/* The effects of NODE, an operation or a branch, and of the operations that only it uses. */
unsigned effects_of(ranger *engine, const ir_node *node);
/* The effects that are lost with one use of VALUE. */
unsigned effects_behind(ranger *engine, const ir_node *value);

/* Whether that use has to stay.  An overflow check does not need it; see passes/checks/hold.h. */
static inline bool effects_pin(ranger *engine, const ir_node *value)
{
    return effects_behind(engine, value) & EFFECT_FLOAT_EXCEPTION;
}

#endif
