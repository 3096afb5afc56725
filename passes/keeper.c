#include "passes/keeper.h"

#include "gori/summary.h"
#include "ir/memory.h"
#include "ir/order.h"
#include "passes/effects.h"

/* Uses looked at to show that a value is still needed. */
enum { HOLD_STEPS = 48, HOLD_DEPTH = 6 };

typedef struct use {
    ir_node *user;
    unsigned index;
    const struct use *next;
} use;

static arena *memory_of(const keeper *self)
{
    return ir_arena(self->function);
}

/* Adds KEY to SET.  False if it was there. */
static bool is_new(keeper *self, map *set, uint64_t key)
{
    if (map_get(set, key))
        return false;
    map_add(set, memory_of(self), key, self);
    return true;
}

static uint64_t key_of(const use *u)
{
    return (uintptr_t)&u->user->operands[u->index] / sizeof(ir_node *);
}

static const ir_block *block_of(const use *u)
{
    return u->user->kind == IR_PHI ? u->user->block->preds[u->index].from : u->user->block;
}

static void add_uses(keeper *self, ir_node *user)
{
    for (unsigned i = 0; i < user->operand_count; i++) {
        const ir_node *name = user->operands[i];
        if (!name || !name->id)
            continue;
        use *u = ARENA_NEW(memory_of(self), use, 1), *first = map_get(&self->uses, name->id);
        *u = (use){user, i, first ? first->next : NULL};
        if (first)
            first->next = u;
        else
            map_add(&self->uses, memory_of(self), name->id, u);
    }
}

static const use *uses_of(keeper *self, const ir_node *name)
{
    if (!self->has_uses) {
        self->has_uses = true;
        ranger_prepare(self->engine);
        for (unsigned i = 0; i < self->function->block_count; i++)
            for (ir_node *node = self->function->ordered[i]->first; node; node = node->next)
                if (node->kind != IR_ASSUME)
                    add_uses(self, node);
    }
    return map_get(&self->uses, name->id);
}

void keeper_lose_operand(keeper *self, ir_node *user, unsigned index)
{
    use u = {user, index, NULL};
    const ir_node *name = user->operands[index];
    if (!self->function->has_overflow_checks || !name || !name->id ||
        !is_new(self, &self->lost, key_of(&u)))
        return;
    VECTOR_PUSH(memory_of(self), self->pending, u);
    /* Once the choice is known, the host drops one of the two values. */
    if (user->kind == IR_OPERATION && user->op.code == OP_SELECT && !index)
        keeper_lose_statement(self, user);
}

void keeper_lose_statement(keeper *self, ir_node *user)
{
    for (unsigned i = 0; i < user->operand_count && user->kind != IR_ASSUME; i++)
        keeper_lose_operand(self, user, i);
}

void keeper_lose_name(keeper *self, ir_node *name)
{
    if (self->function->has_overflow_checks)
        for (const use *u = uses_of(self, name); u; u = u->next)
            keeper_lose_operand(self, u->user, u->index);
}

static void lose_arguments(keeper *self, const ir_edge *edge)
{
    for (ir_node *phi = edge->to->first; phi && phi->kind == IR_PHI; phi = phi->next)
        keeper_lose_operand(self, phi, ir_pred_index(edge));
}

static bool is_only_entry(const ir_edge *edge)
{
    const ir_block *block = edge->to;
    for (const ir_edge *other = block->preds; other < block->preds + block->pred_count; other++)
        if (other != edge && !other->dead && !ir_is_back_edge(other))
            return false;
    return true;
}

static bool has_store_or_call(const ir_block *block)
{
    const ir_node *node = block->first;
    while (node && node->kind != IR_STORE && node->kind != IR_CALL)
        node = node->next;
    return node;
}

/* The tests that lead to EDGE may have had no other purpose, as in `if (a + b > c && never)`. */
static void lose_approach(keeper *self, const ir_edge *edge)
{
    ir_block *block = edge->from;
    const ir_block *other = ir_succ(block, ir_succ(block, 0) == edge)->to;
    if (other->pred_count == 1 && (other->branch || has_store_or_call(other)))
        return;
    for (; !has_store_or_call(block) && !ir_heads_loop(block) &&
           is_new(self, &self->lost, map_pair(-3U, block->id));
         block = block->dominator) {
        for (unsigned i = 0; i < block->pred_count; i++)
            if (block->preds[i].from->branch)
                keeper_lose_statement(self, block->preds[i].from->branch);
        if (block->pred_count != 1)
            break;
    }
}

void keeper_lose_edge(keeper *self, ir_edge *edge)
{
    if (!self->function->has_overflow_checks || edge->from->dead)
        return;
    ranger_prepare(self->engine);
    lose_arguments(self, edge);
    if (edge->from->succ_count > 1)
        lose_approach(self, edge);
    if (ir_is_back_edge(edge) || !is_only_entry(edge))
        return;
    for (unsigned i = edge->to->order; i <= edge->to->last_dominated; i++) {
        ir_block *block = self->function->ordered[i];
        if (!is_new(self, &self->lost, map_pair(-1U, block->id))) {
            i = block->last_dominated;
            continue;
        }
        for (ir_node *node = block->first; node; node = node->next)
            keeper_lose_statement(self, node);
        for (unsigned k = 0; k < block->succ_count; k++)
            lose_arguments(self, ir_succ(block, k));
    }
}

void keeper_rely_on(keeper *self, ir_node *check)
{
    if (is_new(self, &self->kept, check->id))
        VECTOR_PUSH(memory_of(self), self->checks, check);
}

void keeper_pin_if_used(keeper *self, ir_node *check)
{
    if (uses_of(self, check))
        keeper_rely_on(self, check);
}

void keeper_let_go(keeper *self, const ir_node *check)
{
    is_new(self, &self->removed, check->id);
}

/* Whether the host sees all that reads the place of ACCESS, and so may delete the stores to it. */
static bool is_private(const keeper *self, const ir_node *access)
{
    const struct ir_memory_reader *memory = self->function->memory;
    ir_place place;
    return self->function->checks->has_private_target(access) ||
           (access->kind != IR_CALL && memory && memory->place_of(access, &place) &&
            (place.kind == OBJECT_LOCAL || (place.kind == OBJECT_STATIC && place.slot)));
}

/* Whether USER, which defines no name, is sure to stay.  An opaque one may make a vector. */
static bool stays(const keeper *self, const ir_node *user)
{
    bool writes = user->kind == IR_STORE || user->kind == IR_CALL;
    return user->kind != IR_OPAQUE && !(writes && is_private(self, user));
}

static bool is_held(keeper *self, ir_node *name, const ir_block *block, unsigned depth,
                    unsigned *steps_left)
{
    if (map_get(&self->kept, name->id))
        return true;
    for (const use *u = uses_of(self, name); u && *steps_left; u = u->next) {
        --*steps_left;
        if (map_get(&self->lost, key_of(u)) || !ir_dominates(block_of(u), block))
            continue;
        if (u->user->id ? depth && is_held(self, u->user, block, depth - 1, steps_left)
                        : stays(self, u->user))
            return true;
    }
    return false;
}

bool keeper_is_held(keeper *self, ir_node *name, const ir_block *block)
{
    unsigned steps = HOLD_STEPS;
    return is_held(self, name, block, HOLD_DEPTH, &steps);
}

/* A value has come through memory, or through a type that has no names here.  What put it there is
   deleted if nothing else reads it. */
static void lose_unnamed(keeper *self)
{
    if (self->has_lost_unnamed)
        return;
    self->has_lost_unnamed = true;
    for (unsigned i = 0; i < self->function->block_count; i++) {
        for (ir_node *node = self->function->ordered[i]->first; node; node = node->next) {
            bool has_outputs =
                node->kind == IR_CALL && node->summary && node->summary->output_count;
            if (!node->block->dead && self->function->checks->is_unnamed_check(node))
                VECTOR_PUSH(memory_of(self), self->checks, node);
            else if (has_outputs || (!node->id && !stays(self, node)))
                keeper_lose_statement(self, node);
        }
    }
}

/* The tests that choose among PHI's operands may have had no other purpose. */
static void lose_choice(keeper *self, const ir_node *phi)
{
    const ir_block *top = phi->block->dominator;
    for (unsigned i = 0; i < phi->arity; i++) {
        for (ir_block *block = phi->block->preds[i].from; block; block = block->dominator) {
            if (block->branch)
                keeper_lose_statement(self, block->branch);
            if (block == top || !is_new(self, &self->lost, map_pair(-2U, block->id)))
                break;
        }
    }
}

static bool may_fail(const keeper *self, const ir_node *name)
{
    return name->kind == IR_OPERATION && (effects_own(self->engine, name) & EFFECT_CHECK);
}

static void follow(keeper *self, const use *u)
{
    ir_node *name = ir_definition(u->user->operands[u->index]);
    if (name->block->dead || keeper_is_held(self, name, block_of(u)))
        return;
    if (!map_get(&self->removed, name->id) && may_fail(self, name)) {
        keeper_rely_on(self, name);
        return;
    }
    keeper_lose_statement(self, name);
    if (name->kind == IR_CALL)
        VECTOR_PUSH(memory_of(self), self->checks, name);
    else if (name->kind == IR_OPAQUE || (name->kind == IR_LOAD && is_private(self, name)))
        lose_unnamed(self);
    else if (name->kind == IR_PHI)
        lose_choice(self, name);
}

void keeper_finish(keeper *self)
{
    for (unsigned next = 0; next < self->pending.count; next++) {
        use u = self->pending.items[next];
        follow(self, &u);
    }
    self->pending.count = 0;
}

static void find_dependants(keeper *self)
{
    node_list found = {0};
    ranger_prepare(self->engine);
    for (unsigned i = 0; i < self->function->block_count; i++)
        for (ir_node *node = self->function->ordered[i]->first; node; node = node->next)
            if (node->op.overflow == OVERFLOW_TRAPS && !node->block->dead && may_fail(self, node))
                VECTOR_PUSH(memory_of(self), found, node);
    for (unsigned next = 0; next < found.count; next++) {
        if (!is_new(self, &self->rests_on_check, found.items[next]->id))
            continue;
        for (const use *u = uses_of(self, found.items[next]); u; u = u->next)
            if (u->user->kind == IR_OPERATION || u->user->kind == IR_PHI)
                VECTOR_PUSH(memory_of(self), found, u->user);
    }
}

bool keeper_hides_range(keeper *self, const ir_node *name)
{
    if (!self->function->has_overflow_checks)
        return false;
    /* No name has the number 0. */
    if (is_new(self, &self->rests_on_check, 0))
        find_dependants(self);
    return map_get(&self->rests_on_check, name->id);
}
