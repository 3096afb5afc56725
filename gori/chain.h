/* Definition chains: the SSA names that a test is computed from, and so can say something about.  A
   test is a branch condition, a switch or an assumption. */
#ifndef RANGER_CHAIN_H
#define RANGER_CHAIN_H

#include "ir/ir.h"

/* How many definitions are followed back from a test, and how many names are listed for it. */
enum { CHAIN_DEPTH = 6, CHAIN_NAMES = 32 };

typedef struct name_list {
    unsigned count;
    ir_node *names[CHAIN_NAMES];
} name_list;

/* Whether facts about VALUE carry over to its operands. */
static inline bool chain_continues(ir_node *value)
{
    return ir_is_stable_name(value) && ir_definition(value)->kind == IR_OPERATION;
}

/* A one-word Bloom filter: if a node's NOT_IN_CHAIN has this bit, the node is not computed from
   NAME. */
static inline uint64_t chain_bit(const ir_node *name)
{
    return UINT64_C(1) << name->id % 64;
}

/* Whether VALUE is NAME, or is computed from it in at most DEPTH steps. */
bool chain_reaches(ir_node *value, const ir_node *name, unsigned depth);
/* TEST is a branch, a switch or an assumption. */
bool chain_of_test_has(const ir_node *test, const ir_node *name);
/* False if TEST depends on one name only, as most do. */
bool chain_relates(const ir_node *test);
/* Lists the names in TEST's chains, nearest first. */
void chain_of_test(const ir_node *test, name_list *list);
/* Adds VALUE and the names in its chain, as far as there is room. */
void chain_add(ir_node *value, name_list *list);

#endif
