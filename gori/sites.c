#include "gori/sites.h"

static void add_site(order_list *list, const ir_block *block)
{
    if (!list->count || list->items[list->count - 1] != block->order)
        VECTOR_PUSH(ir_arena(block->function), *list, block->order);
}

static void index_test(ir_function *function, ir_node *test)
{
    name_list chain;
    chain_of_test(test, &chain);
    bool relates = chain.count > 1 && chain_relates(test);
    test->not_in_chain = chain.count < CHAIN_NAMES ? UINT64_MAX : 0;
    for (unsigned i = 0; i < chain.count; i++) {
        ir_node *name = chain.names[i];
        test->not_in_chain &= ~chain_bit(name);
        if (!name->sites)
            name->sites = ARENA_NEW(ir_arena(function), site_list, 1);
        name->sites->is_assumed |= test->kind == IR_ASSUME;
        add_site(&name->sites->orders[ALL_SITES], test->block);
        if (relates)
            add_site(&name->sites->orders[RELATING_SITES], test->block);
    }
}

static void note_input_sites(ir_node *node)
{
    uint64_t unread = UINT64_MAX;
    for (unsigned i = 0; i < node->arity; i++) {
        const ir_node *input = node->operands[i];
        unread &= input->id ? ~chain_bit(input) : UINT64_MAX;
        if (input->kind == IR_OPERATION || input->kind == IR_UNREAD)
            unread &= input->not_in_chain;
        /* An input with no other use is tested only through this node. */
        unsigned end = input->flags & IR_SINGLE_USE ? 0 : sites_end(input);
        end = end > input->input_sites_end ? end : input->input_sites_end;
        if (end > node->input_sites_end)
            node->input_sites_end = end;
    }
    node->not_in_chain = unread;
}

void sites_index(ir_function *function)
{
    ir_order(function);
    for (unsigned i = 0; i < function->block_count; i++) {
        const ir_block *block = function->ordered[i];
        for (ir_node *fact = block->assumptions; fact; fact = fact->next_assumption)
            index_test(function, fact);
        if (block->branch)
            index_test(function, block->branch);
    }
    for (unsigned i = 0; i < function->block_count; i++)
        for (ir_node *node = function->ordered[i]->first; node; node = node->next)
            if (node->kind == IR_OPERATION)
                note_input_sites(node);
}

/* Every site between two blocks of one dominator chain lies between them in the order too. */
static ir_block *nearest_by_index(const ir_node *name, ir_block *block, site_kind kind)
{
    if (!name->sites)
        return NULL;
    const unsigned *orders = name->sites->orders[kind].items;
    unsigned earlier = 0;
    for (unsigned end = name->sites->orders[kind].count; earlier < end;) {
        unsigned middle = earlier + (end - earlier) / 2;
        if (orders[middle] < block->order)
            earlier = middle + 1;
        else
            end = middle;
    }
    return earlier ? ir_first_dominator_after(block, orders[earlier - 1]) : NULL;
}

/* Following more uses than this would cost more than the dominator walk that it saves. */
enum { USE_LIMIT = 32 };

typedef struct use_search {
    ir_block *top;
    unsigned uses_left;
} use_search;

static bool reads(const ir_node *node, const ir_node *name)
{
    for (unsigned i = 0; i < node->arity; i++)
        if (node->operands[i] == name)
            return true;
    return false;
}

static void include_site(use_search *search, ir_block *site)
{
    if (!search->top || ir_dominates(site, search->top))
        search->top = site;
    while (!ir_dominates(search->top, site))
        search->top = ir_read(search->top)->dominator;
}

/* False if there are too many uses. */
static bool find_tests(use_search *search, const ir_node *name, unsigned depth)
{
    ir_block *blocks[USE_LIMIT];
    unsigned count = name->block->function->reader->user_blocks(name, blocks, search->uses_left);
    if (count > search->uses_left)
        return false;
    search->uses_left -= count;
    for (unsigned i = 0; i < count; i++) {
        if (i && blocks[i] == blocks[i - 1])
            continue;
        for (const ir_node *user = ir_read(blocks[i])->first; user; user = user->next) {
            bool is_test = user == user->block->branch || user->kind == IR_ASSUME;
            if (is_test && reads(user, name))
                include_site(search, user->block);
            else if (user->kind == IR_OPERATION && depth && reads(user, name) &&
                     !find_tests(search, user, depth - 1))
                return false;
        }
    }
    return true;
}

static ir_block *nearest_by_walk(ir_node *name, ir_block *block)
{
    if (!name->sites) {
        use_search search = {.uses_left = USE_LIMIT};
        name->sites = ARENA_NEW(ir_arena(block->function), site_list, 1);
        name->sites->top = find_tests(&search, name, CHAIN_DEPTH) ? search.top : name->block;
    }
    const ir_block *top = name->sites->top;
    return !top || ir_dominates(block, top) ? NULL : ir_read(block);
}

ir_block *sites_nearest(ir_node *name, ir_block *block, site_kind kind)
{
    if (block == name->block)
        return NULL;
    return block->function->ordered ? nearest_by_index(name, block, kind)
                                    : nearest_by_walk(name, block);
}

static void add_test(const ir_block *block, const ir_node *name, name_list *list)
{
    const ir_node *test = block->branch;
    if (!test || !chain_of_test_has(test, name))
        return;
    for (unsigned i = 0; i < test->arity; i++)
        chain_add(test->operands[i], list);
}

void sites_tested_with(ir_node *name, ir_point point, name_list *list)
{
    enum { MAX_TESTS = 6 };
    list->count = 0;
    if (!ir_is_stable_name(name) || !sites_may_relate(name))
        return;
    ir_block *block = ir_point_source(point);
    if (ir_point_edge(point))
        add_test(ir_read(block), name, list);
    for (unsigned i = 0; i < MAX_TESTS && (block = sites_nearest(name, block, RELATING_SITES));
         i++) {
        block = ir_read(ir_read(block)->dominator);
        add_test(block, name, list);
    }
}
