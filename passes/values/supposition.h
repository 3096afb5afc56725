/* What a region's checks would do if some values were known to lie in given intervals. */
#ifndef RANGER_PASSES_VALUES_SUPPOSITION_H
#define RANGER_PASSES_VALUES_SUPPOSITION_H

#include "passes/values/state.h"

/* Values that one region's checks depend on, and those of them that are supposed at a time. */
enum { MAX_VALUES = 320, MAX_SUPPOSED = 64 };

/* One use of a value. */
typedef struct region_use {
    /* Null for a constant or the like. */
    struct region_value *value;
    /* Without any supposition. */
    range proved;
} region_use;

typedef struct region_value {
    ir_node *name;
    /* Without any supposition. */
    range proved;
    /* Set for an operation of the region; anything else is an input. */
    bool is_computed;
    region_use operands[MAX_ARITY];
    /* The checks that depend on it. */
    unsigned check_count;
    /* Null unless it is supposed. */
    range supposed;

    /* Set by supposition_evaluate: its range, and a bit for each supposition that this rests on. */
    range values;
    uint64_t rests_on, bit;
    unsigned visit;
} region_value;

enum { MAX_CHECK_USES = 2 * MAX_ADDENDS };

typedef struct region_check {
    const ir_check *check;
    /* How often it runs for each entry to the region. */
    double frequency;
    /* The node's operands, or for FORM_LIMIT the addends of the value and then of the limit. */
    region_use uses[MAX_CHECK_USES];
    unsigned use_count;

    /* Set by supposition_evaluate. */
    truth passes;
    uint64_t rests_on;
} region_check;

typedef struct supposition {
    value_pass *owner;
    const ir_block *root;
    /* Each after its operands. */
    VECTOR(region_value *) values;
    map by_name;
    /* Each after those that dominate it. */
    VECTOR(region_check) checks;
} supposition;

/* False if the region has too many values. */
bool supposition_add(supposition *self, const ir_check *check, double frequency);
/* At most MAX_SUPPOSED values may be supposed. */
void supposition_evaluate(supposition *self);

#endif
