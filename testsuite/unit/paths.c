#include "testsuite/unit/paths.h"

#include "cache/path.h"
#include "testsuite/unit/check.h"
#include "testsuite/unit/reals.h"

enum { STRETCHES = 40, LONGEST_STRETCH = 12, LONGEST_DETOUR = 3, MAX_NAMES = 24, PAIRS = 8 };

typedef struct walker {
    witness w;
    path *route;
    path_tally *totals;
} walker;

static unsigned below(walker *k, unsigned limit)
{
    return random_below(&k->w.about->seed, limit);
}

/* Nearest first. */
static unsigned list_names(const host_block *block, const host_value **names)
{
    unsigned count = 0;
    for (; block; block = block->dominator)
        for (unsigned i = block->statements.count; i-- > 0 && count < MAX_NAMES;)
            if (block->statements.items[i]->id)
                names[count++] = block->statements.items[i];
    return count;
}

static void report(walker *k, const char *fault, const host_value *a, const host_value *b)
{
    if (!witness_fail(&k->w, NULL, fault))
        return;
    printf("path: b%u", path_edge(k->route, 0)->from->id);
    for (unsigned i = 0; i < path_length(k->route); i++)
        printf("->b%u", path_edge(k->route, i)->to->id);
    printf("\nasked: v%u, v%u\n", a ? a->id : 0, b ? b->id : 0);
}

static void ask_range(walker *k, const host_value *name, const visit *seen)
{
    ir_node *value = host_view_value(&k->w.view, name);
    range claimed = path_range(k->route, value);
    if (!seen)
        return;
    if (!host_range_has(claimed, visit_value(seen, name)))
        report(k, "a value lies outside its range on a path", name, NULL);
    ir_point end = ir_end(host_view_block(&k->w.view, seen->block));
    k->totals->ranges++;
    k->totals->narrowed += !range_within(ranger_at(k->w.ranger, value, end), claimed);
}

static void ask_order(walker *k, const host_value *a, const host_value *b, const visit *seen)
{
    relation asked = 1 + below(k, a->op.type->kind == TYPE_FLOAT ? REL_ANY - 1 : REL_GE);
    ir_function *view = &k->w.view;
    truth claimed = path_holds(k->route, host_view_value(view, a), asked, host_view_value(view, b));
    if (!seen || claimed == TRUTH_UNKNOWN)
        return;
    bool holds = asked & order_of(a->op.type, visit_value(seen, a), visit_value(seen, b));
    if (holds != (claimed == TRUTH_TRUE))
        report(k, "a comparison is decided wrongly on a path", a, b);
}

static void ask_exit(walker *k, const visit *seen)
{
    const ir_edge *exit = path_decide(k->route).exit;
    if (!seen)
        return;
    k->totals->branches++;
    k->totals->decided += exit != NULL;
    if (exit && exit->handle != seen->left_by)
        report(k, "a block is left by an edge that its path rules out", NULL, NULL);
}

/* SEEN is the visit that the path ends with, or null if no run is known to have come this way. */
static void ask_at_end(walker *k, const host_block *block, const visit *seen)
{
    const host_value *names[MAX_NAMES];
    unsigned count = list_names(block, names), sparseness = 1 + below(k, 6);
    if (below(k, 2) && ir_read(host_view_block(&k->w.view, block))->branch)
        ask_exit(k, seen);
    for (unsigned i = 0; i < count; i++)
        if (!below(k, sparseness))
            ask_range(k, names[i], seen);
    for (unsigned i = 0; count && i < PAIRS; i++) {
        const host_value *a = names[below(k, 1 + below(k, count))], *b = names[below(k, count)];
        if (a->op.type == b->op.type)
            ask_order(k, a, b, seen);
    }
}

/* What is learnt on the way must be gone afterwards. */
static void stray(walker *k, const host_block *block)
{
    unsigned length = path_length(k->route);
    for (unsigned i = 0; i < LONGEST_DETOUR && block->succs.count; i++) {
        const host_edge *edge = block->succs.items[below(k, block->succs.count)];
        path_extend(k->route, host_view_edge(&k->w.view, edge));
        block = edge->to;
        ask_at_end(k, block, NULL);
    }
    while (path_length(k->route) > length)
        path_retract(k->route);
}

static void follow_stretch(walker *k, const visit *seen, const visit *end)
{
    const visit *first = seen;
    bool is_looping = false;
    for (unsigned left = 1 + below(k, LONGEST_STRETCH); left && seen + 1 < end; left--) {
        if (!seen->left_by || seen[1].block != seen->left_by->to || seen[1].reached != IR_BLOCK_END)
            break;
        path_extend(k->route, host_view_edge(&k->w.view, seen->left_by));
        seen++;
        for (const visit *earlier = first; earlier < seen; earlier++)
            is_looping |= earlier->block == seen->block;
        if (!below(k, 4))
            stray(k, seen->block);
        if (left == 1 || below(k, 2))
            ask_at_end(k, seen->block, seen);
    }
    for (; seen > first; seen--) {
        if (!below(k, 4))
            ask_at_end(k, seen->block, seen);
        path_retract(k->route);
    }
    k->totals->paths++;
    k->totals->looping += is_looping;
}

void paths_check_queries(subject *s, path_tally *totals)
{
    walker k = {.totals = totals};
    witness_open(&k.w, s, random_below(&s->seed, EFFORT_FULL + 1), "along paths");
    if (below(&k, 2))
        ranger_prepare(k.w.ranger);
    k.route = path_new(k.w.ranger);
    const visit_list *history = &s->log.history;
    for (unsigned i = 0; i < STRETCHES; i++)
        follow_stretch(&k, &history->items[below(&k, history->count)],
                       history->items + history->count);
    witness_close(&k.w);
}
