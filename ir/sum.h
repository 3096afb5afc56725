/* How a host shows an address, an offset or a bound that is made of several values. */
#ifndef RANGER_SUM_H
#define RANGER_SUM_H

#include "ir/ir.h"

enum { SUM_CAPACITY = 6 };

typedef struct ir_addend {
    ir_node *value;
    int64_t factor;
} ir_addend;

/* An exact sum of integer or pointer values.  A zeroed one is the number 0. */
typedef struct ir_sum {
    num constant;
    unsigned count;
    ir_addend addends[SUM_CAPACITY];
} ir_sum;

/* False if VALUE is null, or if SUM already has LIMIT addends.  LIMIT is at most SUM_CAPACITY. */
static inline bool ir_sum_add(ir_sum *sum, ir_node *value, int64_t factor, unsigned limit)
{
    if (!value || sum->count == limit)
        return false;
    ir_addend addend = {value, factor};
    sum->addends[sum->count++] = addend;
    return true;
}

#endif
