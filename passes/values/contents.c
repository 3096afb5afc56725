/* Ranges that follow from what a function stores in its own arrays.

   An element is taken to be zero or one of the stored values, whatever the order of the stores.  So
   an overflow on an element that was never set can go unnoticed; its value was arbitrary in any
   case.  A bounds check must hold even then, which is why the ranger is told none of this. */
#include "ir/order.h"
#include "passes/values/state.h"

/* Definitions and stores followed from one check. */
enum { MAX_DEPTH = 64 };
/* Each array costs a walk over the whole function. */
enum { MAX_ARRAYS = 64 };

typedef struct known_range {
    /* Null while it is being found. */
    range values;
} known_range;

static range name_range(value_pass *self, ir_node *name);

range fold_over(const ir_node *node, const range *operands)
{
    /* A check of a shift does the shift before it has tested the count. */
    if (node->kind == IR_OPERATION && ir_may_fault(node, operands))
        return node->op.type->varying;
    return op_fold(&node->op, operands);
}

range contents_range(value_pass *self, ir_node *value, ir_point point)
{
    range proved = ranger_at(self->loops.engine, value, point);
    if (!self->has_arrays || !ir_is_stable_name(value) || value->op.type->kind != TYPE_INTEGER)
        return proved;
    return range_intersect(proved, name_range(self, ir_definition(value)));
}

static range stored_range(value_pass *self, void *array, const ir_node *load)
{
    const range_type *type = load->op.type;
    ir_node_list stores = {0};
    if (!self->host->array_stores(array, load, &stores))
        return type->varying;
    range all = type->zero;
    for (unsigned i = 0; i < stores.count && !range_is_varying(all); i++) {
        ir_node *store = stores.items[i], *value = store->operands[0];
        if (!value || value->op.type->kind != TYPE_INTEGER ||
            value->op.type->precision != type->precision)
            return type->varying;
        all = range_union(all, irange_cast(contents_range(self, value, ir_before(store)), type));
    }
    return all;
}

static range load_range(value_pass *self, const ir_node *load)
{
    void *array = self->host->local_array(load);
    known_range *known = array ? map_get(&self->arrays, map_address(array)) : NULL;
    if (array && !known && self->arrays.count < MAX_ARRAYS) {
        known = ARENA_NEW(self->loops.memory, known_range, 1);
        map_add(&self->arrays, self->loops.memory, map_address(array), known);
        known->values = stored_range(self, array, load);
    }
    bool is_known = known && known->values && known->values->type == load->op.type;
    return is_known ? known->values : load->op.type->varying;
}

static range definition_range(value_pass *self, ir_node *name)
{
    if (name->kind == IR_LOAD)
        return load_range(self, name);
    if (name->kind == IR_PHI && !ir_heads_loop(name->block)) {
        range all = name->op.type->empty;
        for (unsigned i = 0; i < name->arity; i++)
            all = range_union(
                all, contents_range(self, name->operands[i], ir_along(&name->block->preds[i])));
        return all;
    }
    if (name->kind != IR_OPERATION)
        return name->op.type->varying;
    range operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < name->arity; i++)
        operands[i] = contents_range(self, name->operands[i], ir_before(name));
    return fold_over(name, operands);
}

static range name_range(value_pass *self, ir_node *name)
{
    known_range *known = map_get(&self->ranges, name->id);
    if (!known && self->depth < MAX_DEPTH) {
        known = ARENA_NEW(self->loops.memory, known_range, 1);
        map_add(&self->ranges, self->loops.memory, name->id, known);
        self->depth++;
        known->values = definition_range(self, name);
        self->depth--;
    }
    return known && known->values ? known->values : name->op.type->varying;
}

bool contents_prove(value_pass *self, const ir_check *check)
{
    const ir_node *node = check->node;
    range operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < node->arity; i++)
        operands[i] = contents_range(self, node->operands[i], ir_before(node));
    return !op_may_overflow(&node->op, operands);
}
