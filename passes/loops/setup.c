/* Starts a run over a function's loops: maps blocks to loops, and loops to their checks. */
#include "passes/loops/scope.h"

/* The instructions that may be copied in one function. */
enum { GROWTH = 1600 };

static void gather_checks(loop_pass *self)
{
    ir_check_list *checks = &self->all_checks;
    self->pass->function->checks->list(self->pass->function, checks);
    for (ir_check *check = checks->items; check < checks->items + checks->count; check++) {
        const ir_loop *loop = loop_of(self, check->node->block);
        if (loop)
            map_add(&self->checks, self->memory, node_key(check->node), check);
        for (; loop; loop = loop->outer) {
            check_refs *own = map_get(&self->loop_checks, loop->header->id);
            VECTOR_PUSH(self->memory, *own, check);
        }
    }
}

const check_refs *checks_in(const loop_pass *owner, const ir_loop *loop)
{
    return map_get(&owner->loop_checks, loop->header->id);
}

void mark_removed(loop_pass *owner, const ir_node *node)
{
    if (!map_get(&owner->removed, node_key(node)))
        map_add(&owner->removed, owner->memory, node_key(node), owner);
}

void mark_all_removed(loop_pass *owner, const check_refs *checks)
{
    for (unsigned i = 0; i < checks->count; i++)
        mark_removed(owner, checks->items[i]->node);
}

loop_pass loop_pass_open(const pass_context *pass, const ir_loop_host *host,
                         const ir_loop_list *loops)
{
    loop_pass self = {pass, host, .memory = ir_arena(pass->function), .effort = LOOP_EFFORT,
                      .growth = GROWTH};
    /* Inner loops are listed later, so going backwards maps each block to its innermost loop. */
    for (unsigned i = loops->count; i-- > 0;) {
        ir_loop *loop = loops->items[i];
        map_add(&self.loop_checks, self.memory, loop->header->id,
                ARENA_NEW(self.memory, check_refs, 1));
        for (unsigned k = 0; k < loop->block_count; k++)
            if (!loop_of(&self, loop->blocks[k]))
                map_add(&self.loops, self.memory, loop->blocks[k]->id, loop);
    }
    gather_checks(&self);
    for (unsigned i = 0; i < loops->count; i++) {
        ir_loop *loop = loops->items[i];
        ir_edge *ways = ir_read(loop->header)->preds;
        unsigned back = loop_has(&self, loop, ways[1].from);
        loop->latch = &ways[back];
        loop->entry = &ways[!back];
    }
    self.engine = ranger_new(pass->function, self.checks.count ? EFFORT_FULL : EFFORT_QUICK);
    ranger_use_unit(self.engine, &pass->unit->facts);
    return self;
}
