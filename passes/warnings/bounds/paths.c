#include "passes/warnings/bounds/paths.h"

#include "gori/chain.h"
#include "ir/order.h"
#include "passes/warnings/bounds/demands.h"

#include <limits.h>

/* Dominators in the quick test, and blocks in a function whose paths are followed. */
enum { QUICK_DOMINATORS = 16, MAX_BLOCKS = 4000 };
/* What may follow a block, beside another block's order: execution that misses the statement, and
   a loop that is taken to end. */
enum { MISSES = INT_MAX, ANY_BLOCK = INT_MAX - 1 };

typedef struct walk {
    analysis *a;
    witness w;
    const need *wanted;
    const measure *found;
    preconditions *left;
    ir_block *target;
    /* By block id.  NEXT is the first block that all paths from it go through. */
    bool *is_reached;
    const ir_edge **taken;
    unsigned *next;
} walk;

bool path_is_plainly_closed(analysis *a, const witness *w, const ir_node *statement)
{
    ir_block *block = statement->block;
    for (unsigned i = 0; block && i < QUICK_DOMINATORS && w->count; i++, block = block->dominator) {
        if (ir_read(block)->pred_count != 1 || block->preds->kind == EDGE_ALWAYS)
            continue;
        const ir_edge *taken = edge_taken(a, w, block->preds->from);
        if (taken && taken != block->preds)
            return true;
    }
    return false;
}

bool path_fails_a_test(analysis *a, const ir_node *statement)
{
    for (const comparison_fact *fact = facts_in_block(a, statement->block); fact;
         fact = fact->next) {
        const linear slack = slack_of(a, NULL, fact);
        if (slack_holds(&slack, fact->order) == TRUTH_FALSE)
            return true;
    }
    return false;
}

static bool is_feasible(const walk *k, const ir_edge *edge)
{
    const ir_edge *taken = k->taken[edge->from->id];
    const choice *made = choice_at(&k->w, edge->to);
    return k->is_reached[edge->from->id] && !edge->dead && (!taken || taken == edge) &&
           (!made || !made->edge || made->edge == edge);
}

static void walk_forwards(walk *k)
{
    ir_function *function = k->a->function;
    k->is_reached[function->entry->id] = true;
    for (unsigned i = 1; i < function->block_count; i++) {
        ir_block *block = function->ordered[i];
        unsigned ways = 0;
        const ir_edge *way = NULL;
        for (const ir_edge *edge = block->preds; edge < block->preds + block->pred_count; edge++)
            if (!ir_is_back_edge(edge) && is_feasible(k, edge))
                ways++, way = edge;
        k->is_reached[block->id] = ways;
        if (ways == 1 && !block->heads_loop)
            k->w.only_ways[block->id] = way;
        if (ways && block->branch && i < k->target->order &&
            !k->a->host->is_instrumentation(block->branch))
            k->taken[block->id] = edge_taken(k->a, &k->w, block);
    }
}

static unsigned meet(const walk *k, unsigned x, unsigned y)
{
    if (x == ANY_BLOCK || y == ANY_BLOCK)
        return x == ANY_BLOCK ? y : x;
    while (x != y && x < ANY_BLOCK && y < ANY_BLOCK) {
        unsigned *earlier = x < y ? &x : &y;
        *earlier = k->next[k->a->function->ordered[*earlier]->id];
    }
    return x == y ? x : MISSES;
}

static unsigned next_along(const walk *k, const ir_edge *edge)
{
    if (ir_is_back_edge(edge))
        return k->a->host->is_in_loop(k->target, edge->to) ? MISSES : ANY_BLOCK;
    if (edge->to->order <= edge->from->order)
        return MISSES;
    return k->next[edge->to->id] == ANY_BLOCK ? ANY_BLOCK : edge->to->order;
}

/* Sets NEXT, and narrows IS_REACHED to the blocks that also lead to the target. */
static void walk_backwards(walk *k)
{
    ir_function *function = k->a->function;
    for (unsigned i = function->block_count; i--;) {
        ir_block *block = function->ordered[i];
        unsigned next = ANY_BLOCK, ways = 0;
        bool leads = block == k->target;
        for (unsigned j = 0; j < block->succ_count && block != k->target; j++) {
            const ir_edge *edge = ir_succ(block, j);
            if (!is_feasible(k, edge))
                continue;
            leads |= !ir_is_back_edge(edge) && k->is_reached[edge->to->id];
            if (edge->kind != EDGE_IRREGULAR)
                ways++, next = meet(k, next, next_along(k, edge));
        }
        k->next[block->id] = ways ? next : MISSES;
        k->is_reached[block->id] &= leads;
    }
}

static bool tests_choices(analysis *a, const witness *w, const ir_node *branch)
{
    for (unsigned i = 0; i < branch->operand_count; i++)
        if (depends_on_witness(a, w, branch->operands[i]))
            return true;
    return false;
}

static bool tests_names(analysis *a, const linear *form, const ir_node *branch)
{
    for (const term *t = form->terms; !form->invalid && t < form->terms + form->count; t++) {
        const witness only = {.count = 1, .choices = {{.kind = CHOICE_GUARD, .name = t->name}}};
        if (t->name->op.type->kind == TYPE_INTEGER && tests_choices(a, &only, branch))
            return true;
    }
    return false;
}

/* Beside the chosen names, this counts the other side of a guard from there on, and the arguments
   of a call whose result is chosen. */
static bool branch_depends(const walk *k, const ir_node *branch)
{
    for (const choice *made = k->w.choices; made < k->w.choices + k->w.count; made++) {
        if (made->kind == CHOICE_GUARD && branch->block->order > made->block->order &&
            tests_names(k->a, &made->value, branch))
            return true;
        for (unsigned i = 0; made->line && i < made->name->arity; i++) {
            const linear argument = value_of(k->a, NULL, made->name->operands[i]);
            if (tests_names(k->a, &argument, branch))
                return true;
        }
    }
    return tests_choices(k->a, &k->w, branch);
}

/* Whether BRANCH only asks if an allocation or a call has succeeded. */
static bool checks_success(const walk *k, const ir_node *branch)
{
    if (branch->kind != IR_BRANCH || !ir_is_number(branch->operands[1]))
        return false;
    ir_node *value = branch->operands[0];
    while (chain_continues(value) && (value->arity == 1 || op_relation(value->op.code)))
        value = value->operands[0];
    return value->op.type->kind == TYPE_POINTER ||
           (value->kind == IR_CALL && !k->a->host->callee_id(value));
}

/* Whether one side of BLOCK's branch stops the program or throws. */
static bool is_assertion(ir_block *block)
{
    for (unsigned i = 0; i < block->succ_count; i++) {
        const ir_block *side = ir_succ(block, i)->to;
        if (side->last && side->last->kind == IR_CALL &&
            (!side->succ_count || ir_succ((ir_block *)side, 0)->kind == EDGE_IRREGULAR) &&
            side->succ_count <= 1)
            return true;
    }
    return false;
}

/* Whether NAME comes from a call that may tell a container's size, such as `empty` or a comparison
   of iterators. */
static bool asks_container(const analysis *a, const ir_node *name)
{
    ir_container_call use;
    return name->kind == IR_CALL &&
           (a->host->container_call(name, &use)
                ? use.action == CONTAINER_KEEPS
                : strncmp(a->host->library_function(name).text, "std::", strlen("std::")) == 0);
}

/* Whether BRANCH tests a part of the object that is accessed, such as a tag that tells its size. */
static bool tests_object(const walk *k, const ir_node *branch)
{
    name_list names = {0};
    if (k->found->has_extent && (branch->kind == IR_BRANCH || branch->kind == IR_SWITCH))
        chain_of_test(branch, &names);
    for (unsigned i = 0; i < names.count; i++) {
        if (is_number(&k->found->room.size) && asks_container(k->a, names.names[i]))
            return true;
        ir_path paths[MAX_PATHS];
        if (names.names[i]->kind != IR_LOAD || !k->a->host->paths_in(names.names[i], paths))
            continue;
        const ir_path *path = &paths[0];
        const linear address = value_of(k->a, &k->w, path->pointer);
        const void *array = k->found->room.array.handle;
        if ((k->found->base && base_of(&address) == k->found->base) ||
            (array && path->object.handle == array))
            return true;
        for (unsigned j = 0; j < path->count; j++)
            if (array && path->subscripts[j].array.handle == array)
                return true;
    }
    return false;
}

static bool add_precondition(walk *k, ir_block *block)
{
    for (unsigned i = 0; i < block->succ_count; i++) {
        const ir_edge *edge = ir_succ(block, i);
        const comparison_fact *fact =
            ir_edge_dominates(edge, ir_start(k->target)) ? facts_on_edge(k->a, edge) : NULL;
        if (!fact || fact->next || k->left->count == MAX_PRECONDITIONS)
            continue;
        const linear slack = slack_of(k->a, &k->w, fact);
        if (!is_made_of_parameters(&slack))
            return false;
        k->left->facts[k->left->count++] = fact;
        return true;
    }
    return false;
}

/* Whether an unrelated condition at BLOCK may still go together with one of the choices: a flag
   that is set only in later iterations, or a kind of message that is always short. */
static bool may_be_correlated(const walk *k, const ir_block *block)
{
    for (const choice *made = k->w.choices; made < k->w.choices + k->w.count; made++) {
        const bool is_limit = made->kind == CHOICE_GUARD || made->kind == CHOICE_PREDICATE ||
                              made->kind == CHOICE_FULL_RESULT || made->kind == CHOICE_UNTESTED;
        if (block->order >= made->block->order && !(is_limit && k->found->is_off_by_one))
            return true;
    }
    return false;
}

/* Whether BLOCK tests at the top of an inner loop around the statement, and that loop runs. */
static bool enters_inner_loop(const walk *k, ir_block *block)
{
    const ir_edge *exit = block->heads_loop && k->a->host->is_in_loop(k->target, block)
                              ? exit_from_loop(k->a, block, block)
                              : NULL;
    if (!exit || k->w.count == MAX_CHOICES)
        return false;
    witness first = k->w;
    first.choices[first.count++] = (choice){.kind = CHOICE_FIRST_ITERATION, .block = block};
    const ir_edge *taken = edge_taken(k->a, &first, block);
    return taken ? taken != exit : !k->left && !branch_depends(k, block->branch);
}

/* BLOCK's branch is undecided, and may lead past the statement. */
static bool is_harmless(walk *k, ir_block *block)
{
    const ir_node *branch = block->branch ? block->branch : block->last;
    if (!branch || k->a->host->is_instrumentation(branch))
        return true;
    for (const choice *made = k->w.choices; made < k->w.choices + k->w.count; made++) {
        if (is_iteration(made) && k->a->host->is_in_loop(block, made->block) &&
            exit_from_loop(k->a, block, made->block)) {
            /* loop_state judges the exits, but not whether the loop runs at all. */
            if (made->kind != CHOICE_FIRST_ITERATION)
                return true;
            return k->left ? add_precondition(k, block)
                           : k->found->is_off_by_one || k->found->fault != FAULT_ABOVE;
        }
        if (made->source == branch)
            return true;
        /* This branch is the reason for the choice. */
        if (made->edge && block->order < made->block->order &&
            block->order >= made->block->dominator->order)
            return true;
    }
    if (enters_inner_loop(k, block) || (k->left && add_precondition(k, block)))
        return true;
    if (branch_depends(k, branch) || (!k->w.count && tests_object(k, branch)))
        return false;
    if (is_assertion(block))
        return true;
    if (k->a->job->is_after_inlining && k->a->host->is_in_library(branch))
        return false;
    return checks_success(k, branch) || (!k->left && !may_be_correlated(k, block));
}

/* Whether BLOCK's branch gives the chosen value special treatment, by a call that may not return or
   may put things right. */
static bool makes_exception(const walk *k, ir_block *block)
{
    bool calls = false;
    for (unsigned i = 0; i < block->succ_count; i++) {
        const ir_edge *edge = ir_succ(block, i);
        const bool is_taken = !k->taken[block->id] || k->taken[block->id] == edge;
        if (!is_taken || !k->is_reached[edge->to->id] || ir_dominates(edge->to, k->target))
            continue;
        for (const ir_node *node = edge->to->first; node; node = node->next)
            calls |=
                node->kind == IR_CALL && !node->id && !*k->a->host->library_function(node).text;
    }
    return calls && !k->a->host->is_instrumentation(block->branch) &&
           branch_depends(k, block->branch);
}

/* Whether the exit at BLOCK compares what the statement loads with a constant. */
static bool stops_at_sentinel(const walk *k, const ir_block *block)
{
    const ir_node *branch = block->branch, *statement = k->wanted->statement;
    return (branch->kind == IR_SWITCH || ir_is_number(branch->operands[1])) && statement->id &&
           chain_of_test_has(branch, statement);
}

/* Whether the loop runs once for each byte, as `i < sizeof array` makes it. */
static bool counts_bytes(const walk *k, const linear *iteration)
{
    const linear excess = form_sum(k->found->room.size, iteration, -1);
    return k->found->has_extent && k->found->element_size > 1 && is_number(&excess) &&
           excess.constant == 1;
}

/* Whether an undecided exit at BLOCK may be what the programmer relies on to end the loop. */
static bool may_be_real_limit(const walk *k, const choice *made, const ir_block *block)
{
    if (k->left || stops_at_sentinel(k, block))
        return true;
    if (made->kind == CHOICE_AFTER_LOOP)
        return !k->found->is_off_by_one || k->wanted->statement->kind != IR_STORE ||
               tests_object(k, block->branch);
    return !k->found->is_off_by_one && !counts_bytes(k, &made->value);
}

/* Whether the loop gets to the iteration that the choice at INDEX names. */
static path_state loop_state(const walk *k, unsigned index)
{
    analysis *a = k->a;
    const choice *made = &k->w.choices[index];
    ir_block *header = made->block;
    const linear iteration = value_of_form(a, &k->w, &made->value);
    if (is_number(&iteration) && iteration.constant <= 0)
        return iteration.constant ? PATH_CLOSED : PATH_OPEN;
    witness before = k->w, outside = k->w;
    before.only_ways = outside.only_ways = NULL;
    linear_add_constant(&before.choices[index].value, -1, 1);
    outside.choices[index] = outside.choices[--outside.count];
    path_state state = PATH_OPEN;
    for (unsigned i = header->order; i <= header->last_dominated; i++) {
        ir_block *block = a->function->ordered[i];
        if (!block->branch || block->dead || !a->host->is_in_loop(block, header) ||
            a->host->is_instrumentation(block->branch))
            continue;
        const ir_edge *exit = exit_from_loop(a, block, header);
        for (unsigned j = 0; !exit && j < block->succ_count; j++)
            if (!a->host->is_in_loop(ir_succ(block, j)->to, header))
                exit = ir_succ(block, j);
        if (!exit || exit->dead)
            continue;
        const ir_edge *taken = edge_taken(a, &before, block);
        if (taken == exit)
            return PATH_CLOSED;
        for (const comparison_fact *fact = facts_on_edge(a, ir_other_edge(exit)); fact;
             fact = fact->next) {
            bool is_last = false;
            const linear last = turning_iteration(a, &outside, header, fact, &is_last);
            const linear spare = form_sum(last, &iteration, -1);
            if (is_number(&spare) && is_last && spare.constant < -1)
                return PATH_CLOSED;
        }
        if (!taken && block->branch != made->source &&
            (branch_depends(k, block->branch) || !is_assertion(block)) &&
            may_be_real_limit(k, made, block))
            state = PATH_DOUBTFUL;
    }
    return state;
}

path_state path_to(analysis *a, const witness *w, const need *wanted, const measure *found,
                   preconditions *left)
{
    ir_function *function = a->function;
    if (function->block_limit > MAX_BLOCKS)
        return PATH_DOUBTFUL;
    ir_order(function);
    arena memory = {0};
    walk k = {a,
              *w,
              wanted,
              found,
              left,
              wanted->statement->block,
              ARENA_NEW(&memory, bool, function->block_limit),
              ARENA_NEW(&memory, const ir_edge *, function->block_limit),
              ARENA_NEW(&memory, unsigned, function->block_limit)};
    k.w.only_ways = ARENA_NEW(&memory, const ir_edge *, function->block_limit);
    walk_forwards(&k);
    path_state state = k.is_reached[k.target->id] ? PATH_OPEN : PATH_CLOSED;
    for (unsigned i = 0; i < w->count && state != PATH_CLOSED; i++) {
        const path_state of_loop = is_iteration(&w->choices[i]) ? loop_state(&k, i) : PATH_OPEN;
        state = of_loop < state ? of_loop : state;
    }
    walk_backwards(&k);
    for (unsigned i = 0; i < k.target->order && state == PATH_OPEN; i++) {
        ir_block *block = function->ordered[i];
        unsigned ways = 0;
        for (unsigned j = 0; j < block->succ_count; j++) {
            const ir_edge *edge = ir_succ(block, j);
            ways += edge->kind != EDGE_IRREGULAR && is_feasible(&k, edge);
        }
        const bool may_miss = ways > 1 && k.next[block->id] > k.target->order;
        if (may_miss ? !is_harmless(&k, block)
                     : ways && block->branch && makes_exception(&k, block))
            state = PATH_DOUBTFUL;
    }
    arena_release(&memory);
    return state;
}
