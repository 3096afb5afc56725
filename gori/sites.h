/* Sites: the blocks where a name's range may be refined, as they have a test that is computed from
   the name (gori/chain.h).

   An indexed function lists each name's sites in block order, and a search skips from one to the
   next.  Otherwise it visits every dominator, up to the highest test that the name's uses lead
   to. */
#ifndef RANGER_SITES_H
#define RANGER_SITES_H

#include "gori/chain.h"
#include "ir/order.h"

/* At a relating site, the test depends on some other name too. */
typedef enum { ALL_SITES, RELATING_SITES } site_kind;

typedef VECTOR(unsigned) order_list;

typedef struct site_list {
    /* Indexed: for each kind, the orders of the blocks, ascending. */
    order_list orders[RELATING_SITES + 1];
    /* Indexed: some site is an assumption. */
    bool is_assumed;
    /* Not indexed: a block that dominates every site, or null if there is none. */
    ir_block *top;
} site_list;

/* Orders the function and lists every name's sites. */
void sites_index(ir_function *function);

/* The nearest dominator of BLOCK, itself included, at whose start more may be known of NAME than at
   the start of its immediate dominator.  Null if there is none below NAME's definition. */
ir_block *sites_nearest(ir_node *name, ir_block *block, site_kind kind);

/* Lists the names in the chains of the nearest few conditions above POINT that relate NAME to
   another name. */
void sites_tested_with(ir_node *name, ir_point point, name_list *list);

static inline bool sites_may_relate(const ir_node *name)
{
    return !name->block->function->ordered ||
           (name->sites && name->sites->orders[RELATING_SITES].count);
}

/* In an indexed function: one more than the order of NAME's last site, or 0. */
static inline unsigned sites_end(const ir_node *name)
{
    const order_list *all = name->sites ? &name->sites->orders[ALL_SITES] : NULL;
    return all && all->count ? all->items[all->count - 1] + 1 : 0;
}

/* In an indexed function: whether something that NAME is computed from may be tested after it. */
static inline bool sites_follow_inputs(const ir_node *name)
{
    return name->input_sites_end > name->block->order;
}

#endif
