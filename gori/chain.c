#include "gori/chain.h"

static bool operands_reach(const ir_node *node, const ir_node *name, unsigned depth)
{
    if (node->not_in_chain & chain_bit(name))
        return false;
    for (unsigned i = 0; i < node->arity; i++)
        if (chain_reaches(node->operands[i], name, depth))
            return true;
    return false;
}

bool chain_reaches(ir_node *value, const ir_node *name, unsigned depth)
{
    return value == name ||
           (depth && chain_continues(value) && operands_reach(value, name, depth - 1));
}

/* That a pointer is not null says too little about its operands to be worth following them. */
static unsigned depth_of(const ir_node *test)
{
    bool is_nonnull = test->kind == IR_ASSUME && test->operands[0]->op.type->kind == TYPE_POINTER;
    return is_nonnull ? 0 : CHAIN_DEPTH;
}

bool chain_of_test_has(const ir_node *test, const ir_node *name)
{
    return operands_reach(test, name, depth_of(test));
}

static void list_name(ir_node *value, name_list *list)
{
    bool skip = !ir_is_stable_name(value) || list->count == CHAIN_NAMES;
    for (unsigned k = 0; k < list->count && !skip; k++)
        skip = list->names[k] == value;
    if (!skip)
        list->names[list->count++] = value;
}

static void list_operands(const ir_node *node, name_list *list)
{
    for (unsigned i = 0; i < node->arity; i++)
        list_name(node->operands[i], list);
}

/* Adds the operands of the list's names from index NEXT on, breadth first. */
static void list_chains(name_list *list, unsigned next, unsigned depth)
{
    for (; depth && next < list->count; depth--)
        for (unsigned end = list->count; next < end; next++)
            if (chain_continues(list->names[next]))
                list_operands(list->names[next], list);
}

void chain_of_test(const ir_node *test, name_list *list)
{
    list->count = 0;
    list_operands(test, list);
    list_chains(list, 0, depth_of(test));
}

void chain_add(ir_node *value, name_list *list)
{
    unsigned next = list->count;
    list_name(value, list);
    list_chains(list, next, CHAIN_DEPTH);
}

bool chain_relates(const ir_node *test)
{
    const ir_node *node = test;
    for (unsigned depth = 0; depth < CHAIN_DEPTH; depth++) {
        ir_node *input = NULL;
        for (unsigned i = 0; i < node->arity; i++) {
            if (node->operands[i]->kind == IR_CONSTANT)
                continue;
            if (input)
                return true;
            input = node->operands[i];
        }
        if (!input || !chain_continues(input))
            break;
        node = input;
    }
    return false;
}
