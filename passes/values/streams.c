/* Finds the arrays that a lane's guard can scan, and the stores that might change them. */
#include "ir/order.h"
#include "passes/values/lane.h"

#include <limits.h>

/* The assumed trip count of an inner loop, and of one that its data ends. */
enum { TYPICAL_TRIPS = 8, UNCOUNTED_TRIPS = 1 };
enum { MAX_STREAMS = 16, MAX_WRITERS = 8, MAX_PATH = 4 };

const loop_exit *only_exit(lane_search *search, const ir_loop *loop)
{
    version_scope *scope = &search->scope;
    const exit_list *exits = exits_of(scope, loop);
    const loop_exit *found = NULL;
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        const ir_check *check = check_at(scope->owner, exit->leaving->from->branch);
        if ((check && check->failing == exit->leaving) ||
            search->owner->host->fails_claim(exit->leaving))
            continue;
        if (found)
            return NULL;
        found = exit;
    }
    return found && found->kind == EXIT_COMPUTABLE ? found : NULL;
}

static const poly *trip_bound(version_scope *scope, const ir_loop *inner)
{
    unsigned first = scope->conditions.count;
    const poly *iteration = poly_variable(scope->memory, iteration_of(scope, inner));
    const poly *least = bounds_least(scope, poly_times(iteration, -1), ir_start(inner->header));
    if (form_is_fixed(least) && conditions_commit(scope, first) && hoist_variables(scope, least))
        return poly_times(least, -1);
    scope->conditions.count = first;
    return NULL;
}

const inner_count *count_of(lane_search *search, const ir_loop *inner)
{
    version_scope *scope = &search->scope;
    inner_count *count = map_get(&search->counts, inner->header->id);
    if (count)
        return count;
    count = ARENA_NEW(scope->memory, inner_count, 1);
    map_add(&search->counts, scope->memory, inner->header->id, count);
    scope_renew_budget(scope);
    count->exit = only_exit(search, inner);
    count->exact = count->exit ? exit_iteration(scope, inner, count->exit) : NULL;
    count->bound = count->exact ? NULL : trip_bound(scope, inner);
    count->typical = count->exit ? TYPICAL_TRIPS : UNCOUNTED_TRIPS;
    if (count->exact && poly_is_number(count->exit->room)) {
        num trips = num_max(count->exit->room->constant, 0) / count->exit->stride->constant + 2;
        count->typical = (double)trips;
    }
    return count;
}

/* Takes LOOP's iteration number out of *ADDRESS.  False unless its factor, *STEP, is a number. */
static bool take_step(version_scope *scope, const poly **address, const ir_loop *loop, num *step)
{
    const poly *factor = poly_split(*address, iteration_of(scope, loop), address);
    *step = poly_is_number(factor) ? factor->constant : 0;
    return poly_is_number(factor) && -PAGE_BYTES < *step && *step < PAGE_BYTES;
}

static bool find_footprint(lane_search *search, const ir_node *access, footprint *place)
{
    version_scope *scope = &search->scope;
    const ir_loop *home = loop_of(scope->owner, access->block);
    unsigned precision = access->block->function->pointer_precision;
    int64_t size = 0;
    scope_renew_budget(scope);
    const poly *address = form_of_address(scope, access, &size);
    address = address ? form_expanded(scope, address, precision, scope->loop) : NULL;
    *place = (footprint){0};
    if (!take_step(scope, &address, scope->loop, &place->step) ||
        (home != scope->loop && !take_step(scope, &address, home, &place->inner_step)) ||
        !form_is_fixed(address))
        return false;
    /* The address is known only modulo the size of memory, and GCC may spell -4 as 2^32 - 4.
       Offsets can be compared once they are close enough to zero for no difference to wrap. */
    const range_type *offsets = type_integer(&access->block->function->pool, precision, true);
    place->low = type_wrap(offsets, address->constant);
    if (place->low < offsets->min / 2 || place->low > offsets->max / 2)
        return false;
    place->inner = place->inner_step ? home : NULL;
    place->high = place->low + size;
    place->base = poly_plus(address, -address->constant);
    return !place->inner || count_of(search, home)->exact;
}

static bool have_same_course(const footprint *a, const footprint *b)
{
    return a->step == b->step && a->inner_step == b->inner_step && a->inner == b->inner &&
           poly_equal(a->base, b->base);
}

static bool is_invariant(const version_scope *scope, ir_node *value)
{
    return ir_is_number(value) || (ir_is_stable_name(value) && linear_takes(value->op.type) &&
                                   name_is_surely_set(scope->owner, value) &&
                                   !loop_has(scope->owner, scope->loop, value->block));
}

/* The kind of EDGE does not tell: a test of a type that is not tracked has plain edges too. */
static bool is_only_way(const lane_search *search, const ir_edge *edge)
{
    for (unsigned i = 0; i < edge->from->succ_count; i++) {
        const ir_edge *other = ir_succ(edge->from, i);
        if (other != edge && !search->owner->host->fails_claim(other))
            return false;
    }
    return true;
}

/* Whether each iteration that gets to the latch has run BLOCK, if the branches that this adds to
   the stream's path go its way.  BLOCK lies in no inner loop. */
static bool find_path(const lane_search *search, ir_block *block, stream *found)
{
    const version_scope *scope = &search->scope;
    while (!ir_dominates(block, scope->loop->latch->from)) {
        if (block->pred_count != 1 || loop_of(scope->owner, block) != scope->loop)
            return false;
        const ir_edge *edge = block->preds;
        const ir_node *branch = ir_read(edge->from)->branch;
        block = edge->from;
        if (is_only_way(search, edge))
            continue;
        if (!branch || branch->kind != IR_BRANCH || found->path.count == MAX_PATH ||
            !is_invariant(scope, branch->operands[0]) || !is_invariant(scope, branch->operands[1]))
            return false;
        VECTOR_PUSH(scope->memory, found->path, edge);
    }
    return true;
}

/* Whether the iteration before the guard has made LOAD, and in every iteration of its own loop. */
static bool has_been_read(lane_search *search, const ir_node *load, stream *found)
{
    const version_scope *scope = &search->scope;
    const ir_loop *home = loop_of(scope->owner, load->block);
    if (home == scope->loop)
        return ir_dominates(load->block, home->latch->from);
    const loop_exit *exit = count_of(search, home)->exit;
    return home->outer == scope->loop && exit && ir_dominates(load->block, exit->leaving->from) &&
           find_path(search, home->entry->from, found);
}

static bool can_join(const lane_search *search, const stream *old, const ir_node *load,
                     const footprint *place)
{
    const loop_pass *owner = search->scope.owner;
    const ir_node *first = old->loads.items[0];
    return first->op.type == load->op.type && have_same_course(&old->place, place) &&
           loop_of(owner, first->block) == loop_of(owner, load->block) &&
           (place->low - old->place.low) % (place->high - place->low) == 0 &&
           num_max(old->place.high, place->high) - num_min(old->place.low, place->low) < PAGE_BYTES;
}

static void add_load(lane_search *search, ir_node *load)
{
    arena *memory = search->scope.memory;
    stream found = {0};
    if (!find_footprint(search, load, &found.place) || !has_been_read(search, load, &found) ||
        (found.place.high - found.place.low) * CHAR_BIT != load->op.type->precision)
        return;
    stream *home = NULL;
    for (unsigned i = 0; i < search->streams.count && !home; i++)
        if (can_join(search, search->streams.items[i], load, &found.place))
            home = search->streams.items[i];
    if (!home && search->streams.count == MAX_STREAMS)
        return;
    if (!home) {
        home = ARENA_COPY(memory, &found);
        VECTOR_PUSH(memory, search->streams, home);
    }
    home->place.low = num_min(home->place.low, found.place.low);
    home->place.high = num_max(home->place.high, found.place.high);
    VECTOR_PUSH(memory, home->loads, load);
    VECTOR_PUSH(memory, home->offsets, found.place.low);
    map_add(&search->stream_of, memory, load->id, home);
}

/* Whether the loads leave no gaps.  A scan of the elements between them might meet unset memory. */
static bool is_dense(const stream *s)
{
    num size = s->loads.items[0]->op.type->precision / CHAR_BIT;
    num step = s->place.inner ? s->place.inner_step : s->place.step;
    step = step < 0 ? -step : step;
    num distinct = 0;
    for (unsigned i = 0; step && i < s->offsets.count; i++) {
        unsigned k = 0;
        while ((s->offsets.items[i] - s->offsets.items[k]) % step)
            k++;
        distinct += k == i;
    }
    return s->place.step % size == 0 && step % size == 0 && distinct * size == step;
}

static bool follows_loads(const stream *s, const ir_node *store)
{
    for (unsigned i = 0; i < s->loads.count; i++)
        if (!ir_has_run(s->loads.items[i], ir_before(store)))
            return false;
    return true;
}

/* Whether STORE, at PLACE, writes each element of the stream some iterations before it is read. */
static bool feeds(const version_scope *scope, const stream *s, const ir_node *store,
                  const footprint *place)
{
    const ir_node *value = store->operands[0];
    return have_same_course(&s->place, place) && place->high - place->low == place->step &&
           place->low >= s->place.high && place->high - s->place.low < PAGE_BYTES &&
           (place->low - s->place.low) % place->step == 0 && value &&
           value->op.type == s->loads.items[0]->op.type && ir_is_stable_name(value) &&
           place->step * CHAR_BIT == value->op.type->precision &&
           ir_dominates(store->block, scope->loop->latch->from);
}

static bool add_writer(lane_search *search, stream *s, const ir_node *store)
{
    version_scope *scope = &search->scope;
    stream_writer writer = {0};
    if (!find_footprint(search, store, &writer.place))
        return false;
    writer.trails = s->place.step > 0 && !s->place.inner && writer.place.step == s->place.step &&
                    loop_of(scope->owner, store->block) == scope->loop && follows_loads(s, store);
    if (writer.trails && !s->feeder && feeds(scope, s, store, &writer.place)) {
        s->feeder = store;
        s->feeder_offset = writer.place.low;
        return true;
    }
    /* Within one array, the guard's test would always give the same answer. */
    if (poly_equal(writer.place.base, s->place.base) && footprint_moves(&s->place))
        return writer.trails && writer.place.high <= s->place.low + s->place.step;
    if (have_same_course(&writer.place, &s->place))
        return writer.place.high <= s->place.low || s->place.high <= writer.place.low;
    for (unsigned i = 0; i < s->writers.count; i++) {
        stream_writer *old = &s->writers.items[i];
        if (have_same_course(&old->place, &writer.place) && old->trails == writer.trails) {
            old->place.low = num_min(old->place.low, writer.place.low);
            old->place.high = num_max(old->place.high, writer.place.high);
            return true;
        }
    }
    VECTOR_PUSH(scope->memory, s->writers, writer);
    return s->writers.count <= MAX_WRITERS;
}

static bool is_usable(lane_search *search, stream *s)
{
    const ir_value_host *host = search->owner->host;
    if (!is_dense(s) || (s->place.step && !host->scan_bytes))
        return false;
    ir_node_list stores = {0};
    for (unsigned i = 0; i < s->loads.count; i++)
        if (!host->stream_writers(search->scope.loop, s->loads.items[i], &stores))
            return false;
    for (unsigned i = 0; i < stores.count; i++) {
        unsigned first = 0;
        while (stores.items[first] != stores.items[i])
            first++;
        if (first == i && !add_writer(search, s, stores.items[i]))
            return false;
    }
    return true;
}

void streams_find(lane_search *search)
{
    const ir_loop *loop = search->scope.loop;
    for (unsigned i = 0; i < loop->block_count; i++)
        for (ir_node *node = loop->blocks[i]->first; node; node = node->next)
            if (node->kind == IR_LOAD && ir_is_stable_name(node) &&
                node->op.type->kind == TYPE_INTEGER && linear_takes(node->op.type) &&
                node->op.type->precision > CHAR_BIT)
                add_load(search, node);
    for (unsigned i = 0; i < search->streams.count; i++)
        search->streams.items[i]->is_usable = is_usable(search, search->streams.items[i]);
}
