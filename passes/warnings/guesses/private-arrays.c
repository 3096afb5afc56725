#include "passes/warnings/guesses/private-arrays.h"

#include "ir/order.h"
#include "passes/warnings/guesses/admitted.h"
#include "passes/warnings/guesses/context.h"
#include "passes/warnings/guesses/copies.h"
#include "passes/warnings/guesses/install.h"
#include "passes/warnings/guesses/output.h"
#include "passes/warnings/guesses/string-effects.h"

/* Functions that use one array, blocks of each, and what may be visited from them. */
enum { MAX_USERS = 12, MAX_BLOCKS = 300, FUNCTION_DEPTH = 2, FUNCTION_VISITS = 16 };

/* SIZE bytes at FIRST plus any multiple of STRIDE. */
typedef struct column {
    num first, stride, size;
} column;

typedef struct survey {
    address whole;
    column strings;
    /* The longest so far. */
    num longest;
    range_query *query;
} survey;

/* PLACE's row or member, or if it has none, SIZE bytes from PLACE itself. */
static column column_of(arena *memory, const address *place, num size)
{
    bool has_part = place->part_size != SIZE_UNKNOWN;
    const linear *start = has_part ? &place->part_start : &place->offset;
    column found = {start->constant, start->invalid, has_part ? place->part_size : size};
    for (unsigned i = 0; !start->invalid && i < start->count; i++)
        found.stride = num_gcd(memory, found.stride, start->terms[i].factor);
    return found;
}

static bool columns_meet(arena *memory, column a, column b)
{
    num stride = num_gcd(memory, a.stride, b.stride), apart = b.first - a.first;
    if (!stride)
        return apart < a.size && -apart < b.size;
    apart = num_mod(memory, apart, stride, ROUND_DOWN);
    return apart < a.size || stride - apart < b.size;
}

/* Whether POINTER, which may be null, points where the strings may be.  Sets TARGET. */
static bool points_there(const survey *s, ir_point point, ir_node *pointer, address *target)
{
    if (!pointer || pointer->op.type->kind != TYPE_POINTER)
        return false;
    arena *memory = ir_arena(point.block->function);
    address_of_pointer((viewpoint){s->query, point}, pointer, target);
    return address_shares_base(target, &s->whole) &&
           columns_meet(memory, s->strings, column_of(memory, target, s->whole.object.size));
}

/* How far from the start of TARGET's row WRITER leaves bytes that are not zero. */
static num extent_of_write(const survey *s, const ir_node *writer, const address *target)
{
    address row = *target;
    row.offset = row.part_size == SIZE_UNKNOWN ? form_of_number(0) : row.part_start;
    write_search search = {s->query, &row, STRING_DEPTH - 1, 0, NULL};
    string_write write;
    if (string_effect(&search, (moment){.point = ir_before(writer)}, writer, &write) !=
        EFFECT_KNOWN)
        return UNBOUNDED;
    if (write.bytes.start) {
        int64_t count = (int64_t)num_min(write.bytes.count, write.size.high);
        while (count && !write.bytes.start[count - 1])
            count--;
        return count ? write.offset.high + count : 0;
    }
    num text = write.is_terminated ? write.text.length.most : write.size.high;
    return text ? write.offset.high + text : 0;
}

/* For a function of this file, whose admissions may give the length that it leaves. */
static num extent_by_callee(const survey *s, ir_node *call, unsigned argument,
                            const address *target)
{
    range lengths = admitted_length(s->query, call, ADMITS_LENGTH, argument, ir_after(call));
    linear inside = target->part_size == SIZE_UNKNOWN
                        ? target->offset
                        : form_sum(target->offset, &target->part_start, -1);
    return lengths && !range_is_empty(lengths)
               ? offset_bounds(viewpoint_before(s->query, call), &inside).high +
                     irange_high(lengths)
               : UNBOUNDED;
}

static num extent_of_call(const survey *s, ir_node *call)
{
    ir_address to, from;
    if (call->block->function->guesses->structure_moved(call, &to, &from) &&
        to.object.handle == s->whole.object.handle)
        return UNBOUNDED;
    printf_signature signature;
    bool prints = output_signature_of(call, &signature);
    bool is_understood =
        prints ? signature.destination != NO_ARGUMENT : copy_kind_of(call) != COPY_NONE;
    address target;
    num extent = 0;
    for (unsigned i = 0; i < call->arity; i++) {
        if ((prints && (i || !is_understood)) ||
            !call->block->function->guesses->may_write_through(call, i) ||
            !points_there(s, ir_before(call), call->operands[i], &target))
            continue;
        extent = num_max(extent, !i && is_understood ? extent_of_write(s, call, &target)
                                                     : extent_by_callee(s, call, i, &target));
    }
    return extent;
}

static num extent_of_store(const survey *s, const ir_node *store)
{
    arena *memory = ir_arena(store->block->function);
    address target;
    int64_t size = address_of_access(viewpoint_before(s->query, store), store, &target);
    if (size == SIZE_UNKNOWN)
        return UNBOUNDED;
    return address_shares_base(&target, &s->whole) &&
                   columns_meet(memory, s->strings, column_of(memory, &target, size))
               ? extent_of_write(s, store, &target)
               : 0;
}

/* A pointer that is stored, returned or chosen is not followed any further, so it may be written
   through unless it points to const. */
static bool lets_address_go(const survey *s, const ir_node *node)
{
    if (node->kind != IR_STORE && node->kind != IR_RETURN && node->kind != IR_PHI)
        return false;
    address target;
    for (unsigned i = 0; i < node->arity; i++) {
        ir_point point = node->kind == IR_PHI ? ir_along(&node->block->preds[i]) : ir_before(node);
        if (points_there(s, point, node->operands[i], &target))
            return !node->block->function->guesses->keeps_read_only(node);
    }
    return false;
}

static num extent_of_statement(const survey *s, ir_node *node)
{
    if (lets_address_go(s, node))
        return UNBOUNDED;
    return node->kind == IR_CALL    ? extent_of_call(s, node)
           : node->kind == IR_STORE ? extent_of_store(s, node)
                                    : 0;
}

static void survey_function(ir_function *function, const ir_node *user, unsigned operand,
                            void *data)
{
    (void)user, (void)operand;
    survey *s = data;
    if (function->block_limit > MAX_BLOCKS)
        s->longest = UNBOUNDED;
    if (s->longest >= s->strings.size)
        return;
    unsigned visits_left = FUNCTION_VISITS;
    ranger *engine = guesses_new_ranger(function);
    guesses_look_around(engine, FUNCTION_DEPTH, &visits_left);
    plain_query plain = plain_query_of(engine);
    s->query = &plain.query;
    ranger_prepare(engine);
    for (unsigned i = 0; i < function->block_count; i++)
        for (ir_node *node = function->ordered[i]->first; node && s->longest < s->strings.size;
             node = node->next)
            s->longest = num_max(s->longest, extent_of_statement(s, node));
    s->query = NULL;
}

static num initial_extent(ir_function *function, const survey *s)
{
    ir_bytes bytes = function->guesses->object_bytes(function, &s->whole.object);
    const column *rows = &s->strings;
    num longest = bytes.start ? 0 : UNBOUNDED;
    for (num row = rows->first; bytes.start && row < bytes.count; row += rows->stride) {
        for (num size = num_min(rows->size, bytes.count - row); size > longest; size--)
            longest = bytes.start[row + size - 1] ? size : longest;
        if (!rows->stride)
            break;
    }
    return longest;
}

num private_array_longest(viewpoint at, const address *start)
{
    ir_function *function = at.point.block->function;
    ir_constant_cache *cache = function->guesses->constants;
    const ir_object *object = &start->object;
    /* The search for earlier writes does better on a local array, unless that has many rows. */
    bool has_rows = start->part_size != SIZE_UNKNOWN && start->part_start.count;
    bool is_local = object->kind == OBJECT_LOCAL && has_rows;
    if (start->root || (object->kind != OBJECT_STATIC && !is_local) ||
        object->size == SIZE_UNKNOWN || object->size > INT32_MAX)
        return UNBOUNDED;
    survey s = {.whole = {.object = *object, .part_size = SIZE_UNKNOWN}};
    s.strings = column_of(ir_arena(function), start->part_size == SIZE_UNKNOWN ? &s.whole : start,
                          object->size);
    if (s.strings.stride)
        s.strings.first =
            num_mod(ir_arena(function), s.strings.first, s.strings.stride, ROUND_DOWN);
    if (s.strings.first < 0 || s.strings.first >= object->size ||
        (s.strings.stride && s.strings.stride < s.strings.size))
        return UNBOUNDED;

    uint64_t key = map_pair(object->id, 2 * (unsigned)s.strings.first + (s.strings.stride > 0));
    const survey *kept = map_get(&cache->surveys, key);
    if (kept)
        return kept->strings.stride == s.strings.stride && kept->strings.size == s.strings.size
                   ? kept->longest
                   : UNBOUNDED;
    /* One survey does not start another, which keeps the work linear. */
    if (cache->is_surveying)
        return UNBOUNDED;
    cache->is_surveying = true;
    if (!function->guesses->visit_users(object, MAX_USERS, survey_function, &s))
        s.longest = UNBOUNDED;
    cache->is_surveying = false;
    if (s.longest < s.strings.size && !is_local)
        s.longest = num_max(s.longest, initial_extent(function, &s));
    if (s.longest >= s.strings.size)
        s.longest = UNBOUNDED;
    map_add(&cache->surveys, &cache->memory, key, ARENA_COPY(&cache->memory, &s));
    return s.longest;
}
