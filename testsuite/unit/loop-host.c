#include "testsuite/unit/loop-host.h"

#include "ir/build.h"
#include "passes/loops/loops.h"
#include "testsuite/unit/script.h"

#include <limits.h>

/* The profile says that each loop makes this many iterations. */
enum { TRIP_COUNT = 1000 };

static loop_trial *trial_of(const ir_block *block)
{
    return (loop_trial *)((char *)block->function - offsetof(loop_trial, view));
}

/* A loop's handle says, by their ids, which blocks it has. */
bool host_loop_has(const ir_loop *loop, const host_block *block)
{
    return ((const bool *)loop->handle)[block->id];
}

bool host_edge_fails(const host_edge *edge)
{
    return edge->to->statements.count && edge->to->statements.items[0]->kind == IR_CALL;
}

const host_value *host_access_address(const host_value *access)
{
    return access->operands.items[access->operands.count - 1];
}

unsigned host_access_size(const host_value *access)
{
    const host_value *value = access->kind == IR_LOAD ? access : access->operands.items[0];
    return (value->op.type->precision + CHAR_BIT - 1) / CHAR_BIT;
}

static void mark_predecessors(bool *is_marked, const host_block *block)
{
    if (is_marked[block->id])
        return;
    is_marked[block->id] = true;
    for (unsigned i = 0; i < block->preds.count; i++)
        mark_predecessors(is_marked, block->preds.items[i]->from);
}

/* Null unless HEADER heads a loop.  ORDERED has each block after its dominators. */
static ir_loop *loop_at(ir_function *view, host_block *const *ordered, const host_block *header)
{
    if (header->preds.count != 2 || header->preds.items[1]->from->id < header->id)
        return NULL;
    bool *has = ARENA_NEW(ir_arena(view), bool, view->block_limit);
    has[header->id] = true;
    mark_predecessors(has, header->preds.items[1]->from);
    ir_loop *loop = ARENA_NEW(ir_arena(view), ir_loop, 1);
    *loop = (ir_loop){host_view_block(view, header), .is_innermost = true, .handle = has};
    loop->blocks = ARENA_NEW(ir_arena(view), ir_block *, view->block_limit);
    for (unsigned i = 0; i < view->block_limit; i++)
        if (has[ordered[i]->id])
            loop->blocks[loop->block_count++] = host_view_block(view, ordered[i]);
    return loop;
}

static void list_inner_loops(loop_trial *trial, const ir_loop_list *all, ir_loop *outer)
{
    for (unsigned i = all->count; i-- > 0;) {
        if (all->items[i]->outer != outer)
            continue;
        if (outer)
            outer->is_innermost = false;
        VECTOR_PUSH(ir_arena(&trial->view), trial->loops, all->items[i]);
        list_inner_loops(trial, all, all->items[i]);
    }
}

static host_block **dominators_first(loop_trial *trial)
{
    const host_function *function = &trial->function;
    host_block **ordered = ARENA_NEW(ir_arena(&trial->view), host_block *, function->blocks.count);
    for (unsigned i = 0; i < function->blocks.count; i++)
        ordered[function->blocks.items[i]->order] = function->blocks.items[i];
    return ordered;
}

static void list_loops(ir_function *view, unsigned max_blocks, ir_loop_list *loops)
{
    loop_trial *trial = trial_of(view->entry);
    host_block **ordered = dominators_first(trial);
    ir_loop_list all = {0};
    for (unsigned i = 0; i < view->block_limit; i++) {
        ir_loop *loop = loop_at(view, ordered, ordered[i]);
        if (!loop || loop->block_count > max_blocks)
            continue;
        for (unsigned k = 0; k < all.count; k++)
            if (host_loop_has(all.items[k], ordered[i]))
                loop->outer = all.items[k];
        VECTOR_PUSH(ir_arena(view), all, loop);
    }
    list_inner_loops(trial, &all, NULL);
    *loops = trial->loops;
}

static void list_checks(ir_function *view, ir_check_list *checks)
{
    host_block **ordered = dominators_first(trial_of(view->entry));
    for (unsigned i = 0; i < view->block_limit; i++) {
        ir_block *block = ir_read(host_view_block(view, ordered[i]));
        for (ir_node *node = block->first; node; node = node->next)
            if (overflow_is_checked(node->op.overflow))
                VECTOR_PUSH(ir_arena(view), *checks,
                            (ir_check){CHECK_OVERFLOW, FORM_ARITHMETIC, .node = node});
        for (unsigned k = 0; k < block->succ_count; k++)
            if (host_edge_fails(ordered[i]->succs.items[k]))
                VECTOR_PUSH(ir_arena(view), *checks,
                            (ir_check){CHECK_ASSERTION, FORM_BRANCH, block->branch,
                                       .failing = ir_succ(block, k)});
    }
}

static const host_edge *edge_for(const ir_node *branch, bool outcome)
{
    return ((const host_block *)branch->block->handle)->succs.items[!outcome];
}

static bool guards_failure(const ir_node *branch, bool outcome)
{
    return host_edge_fails(edge_for(branch, outcome));
}

static unsigned exit_count(const ir_loop *loop, const ir_block *block)
{
    const host_block *source = block->handle;
    unsigned count = 0;
    for (unsigned i = 0; i < source->succs.count; i++)
        count += !host_loop_has(loop, source->succs.items[i]->to);
    return count;
}

static unsigned rank(const ir_block *block)
{
    return ((const host_block *)block->handle)->order;
}

static block_traits traits(const ir_block *block)
{
    (void)block;
    return (block_traits){.size = 1, .may_copy = true};
}

static double frequency(const ir_block *block)
{
    const ir_loop_list *loops = &trial_of(block)->loops;
    double runs = 1;
    for (unsigned i = 0; i < loops->count; i++)
        runs *= host_loop_has(loops->items[i], block->handle) ? TRIP_COUNT : 1;
    return runs;
}

static ir_node *address_of(const ir_node *access)
{
    return access->operands[access->arity - 1];
}

static bool list_inputs(const ir_node *load, ir_inputs *inputs)
{
    *inputs = (ir_inputs){1, {address_of(load)}};
    return true;
}

static bool load_alike(const ir_node *a, const ir_node *b)
{
    return address_of(a) == address_of(b);
}

static bool list_overwriters(const ir_loop *loop, const ir_node *load, ir_stores *stores)
{
    (void)load;
    for (unsigned i = 0; i < loop->block_count; i++) {
        for (ir_node *node = ir_read(loop->blocks[i])->first; node; node = node->next) {
            if (node->kind != IR_STORE)
                continue;
            if (stores->count == MAX_OVERWRITERS)
                return false;
            stores->stores[stores->count++] = node;
        }
    }
    return true;
}

static bool find_address(const ir_node *access, ir_sum *address, int64_t *size)
{
    *size = host_access_size(access->statement);
    return ir_sum_add(address, address_of(access), 1, MAX_ADDENDS);
}

static bool may_fault(const ir_loop *loop, const ir_node *load)
{
    (void)loop;
    (void)load;
    return false;
}

static bool is_silent(const ir_node *node)
{
    return node->kind != IR_CALL;
}

static bool is_independent_failure(const ir_loop *loop, const ir_edge *exit)
{
    return trial_of(loop->header)->may_predicate && host_edge_fails(exit->handle);
}

static void record(const ir_block *block, loop_edit edit)
{
    edit.block = block->handle;
    VECTOR_PUSH(ir_arena(block->function), trial_of(block)->edits, edit);
}

static void record_guard(const loop_rewrite *plan)
{
    record(plan->loop->header, (loop_edit){LOOP_EDIT_GUARD, .loop = plan->loop, .guard = *plan});
}

static void record_exit_value(const ir_edge *exit, const ir_node *name, const ir_expr *value)
{
    record(exit->from, (loop_edit){LOOP_EDIT_EXIT_VALUE, .edge = exit->handle, .name = name->value,
                                   .value = value});
}

static void record_bound(const ir_loop *loop, uint64_t bound)
{
    record(loop->header, (loop_edit){LOOP_EDIT_LATCH_BOUND, .loop = loop, .bound = bound});
}

static void record_folded_branch(ir_node *branch, bool outcome)
{
    record(branch->block, (loop_edit){LOOP_EDIT_DROP_EDGE, .edge = edge_for(branch, !outcome)});
}

/* A hoisted load needs no record, as the guard lists it. */
static void record_rewrite(ir_node *name, const ir_expr *value)
{
    (void)value;
    if (name->kind == IR_OPERATION)
        record(name->block, (loop_edit){LOOP_EDIT_DROP_OVERFLOW_CHECK, .name = name->value});
}

static void ignore_name(ir_node *name)
{
    (void)name;
}

static void ignore_remark(const ir_node *node, const char *text)
{
    (void)node;
    (void)text;
}

static void ignore_loop_remark(const ir_loop *loop, bool is_done, const char *text)
{
    (void)loop;
    (void)is_done;
    (void)text;
}

static const struct ir_check_reader check_reader = {
    .list = list_checks,
    .guards_failure = guards_failure,
};

static const ir_editor editor = {
    .fold_branch = record_folded_branch,
    .rewrite = record_rewrite,
    .release = ignore_name,
    .remark = ignore_remark,
};

static bool share_object(const ir_node *a, const ir_node *b)
{
    (void)a;
    (void)b;
    return false;
}

static const ir_copier copier = {.traits = traits, .frequency = frequency};

static const ir_loop_host loop_host = {
    .copier = &copier,
    .is_profile_measured = true,
    .list = list_loops,
    .exit_count = exit_count,
    .rank = rank,
    .inputs = list_inputs,
    .load_alike = load_alike,
    .overwriters = list_overwriters,
    .address = find_address,
    .may_fault = may_fault,
    .stays_in_loop = may_fault,
    .share_object = share_object,
    .is_silent = is_silent,
    .is_independent_failure = is_independent_failure,
    .rewrite = record_guard,
    .set_exit_value = record_exit_value,
    .bound = record_bound,
    .remark = ignore_loop_remark,
};

void loop_trial_begin(loop_trial *trial, const char *script, unsigned int_bits, bool may_predicate)
{
    *trial = (loop_trial){.script = script, .may_predicate = may_predicate};
    script_read(&trial->function, script, (script_options){int_bits, .has_simple_loops = true});
    host_finish(&trial->function);
    ir_function *view = &trial->view;
    host_view(view, &trial->function);
    view->checks = &check_reader;
    view->int_precision = int_bits;
    view->pointer_precision = 2 * int_bits;
    for (unsigned i = 0; i < trial->function.names.count; i++)
        view->has_overflow_checks |=
            overflow_is_checked(trial->function.names.items[i]->op.overflow);
    session unit = {0};
    loops_run(&(pass_context){&unit, view, &editor, .stage = STAGE_BEFORE_LOOPS}, &loop_host);
}

void loop_trial_end(loop_trial *trial)
{
    ir_close(&trial->view);
    host_release(&trial->function);
}
