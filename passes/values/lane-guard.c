/* Writes the steps of a lane's guard: its length, the tests that no store overlaps what is scanned,
   the scans, and the tests of the bounds.

   It computes in unsigned 64-bit words.  Addresses are right modulo the size of memory.  A sum or
   a product of magnitudes that might not fit is tested first. */
#include "passes/values/lane.h"

#include <limits.h>

/* A lane is at most 2^LENGTH_BITS iterations long, and so is each inner loop whose accesses the
   guard locates.  With steps of less than a page, every extent then fits EXTENT_BITS. */
enum { LENGTH_BITS = 17, EXTENT_BITS = 31 };

enum { FIRST_SHARE = 4 };

/* A word that the guard has computed, and the most that it can be. */
typedef struct quantity {
    const ir_expr *value;
    num most;
} quantity;

typedef struct lane_writer {
    const estimates *chosen;
    lane_search *search;
    version_scope *scope;
    ir_lane *lane;
    ir_function *function;
    const range_type *word;
    const ir_expr *next, *length;
    quantity symbols[MAX_SYMBOLS + 1];
    VECTOR(const stream *) streams;
    bool has_failed;
} lane_writer;

/* Some bytes of memory. */
typedef struct extent {
    const ir_expr *start, *size;
} extent;

static const ir_expr *word(const lane_writer *w, num value)
{
    return expr_constant(irange_constant(w->word, value));
}

static const ir_expr *binary(const lane_writer *w, opcode code, const ir_expr *a, const ir_expr *b)
{
    return expr_binary(code, w->word, a, b);
}

static const ir_expr *plus(const lane_writer *w, const ir_expr *a, num constant)
{
    return binary(w, OP_ADD, a, word(w, constant));
}

static const ir_expr *times(const lane_writer *w, const ir_expr *a, num factor)
{
    return binary(w, OP_MUL, a, word(w, factor));
}

static const ir_expr *at_most(const lane_writer *w, const ir_expr *a, const ir_expr *b)
{
    return expr_binary(OP_LE, type_boolean(w->word->pool), a, b);
}

static ir_node *new_name(const lane_writer *w, const range_type *type)
{
    ir_node *name = ARENA_NEW(w->scope->memory, ir_node, 1);
    name->kind = IR_OPAQUE;
    name->op.type = type;
    return name;
}

/* Adds STEP, and returns its result, which is of TYPE. */
static const ir_expr *result_of(lane_writer *w, const range_type *type, lane_step step)
{
    step.name = new_name(w, type);
    VECTOR_PUSH(w->scope->memory, w->lane->steps, step);
    return expr_value(w->function, step.name);
}

static const ir_expr *define(lane_writer *w, const ir_expr *value)
{
    return result_of(w, w->word, (lane_step){LANE_DEFINE, .value = value});
}

static void require(lane_writer *w, const ir_expr *test)
{
    VECTOR_PUSH(w->scope->memory, w->lane->steps, (lane_step){LANE_REQUIRE, .value = test});
}

static const ir_expr *fixed_value(lane_writer *w, const poly *p)
{
    w->has_failed |= !hoist_variables(w->scope, p);
    return guard_value(w->scope, p);
}

/* The address of the byte at OFFSET in PLACE, in the lane's first iteration. */
static const ir_expr *address_of(lane_writer *w, const footprint *place, num offset)
{
    return binary(w, OP_ADD, plus(w, fixed_value(w, place->base), offset),
                  times(w, w->next, place->step));
}

/* Extends BYTES to where it gets by MOVES steps of STEP. */
static extent swept(const lane_writer *w, extent bytes, num step, const ir_expr *moves)
{
    if (step < 0)
        bytes.start = binary(w, OP_ADD, bytes.start, times(w, moves, step));
    if (step)
        bytes.size = binary(w, OP_ADD, bytes.size, times(w, moves, step < 0 ? -step : step));
    return bytes;
}

/* All that PLACE covers in the lane's first iteration. */
static extent window_of(lane_writer *w, const footprint *place)
{
    extent bytes = {address_of(w, place, place->low), word(w, place->high - place->low)};
    w->has_failed |= place->high - place->low > 1 << LENGTH_BITS;
    if (place->inner) {
        const ir_expr *moves = define(w, count_of(w->search, place->inner)->exact);
        require(w, at_most(w, moves, word(w, 1 << LENGTH_BITS)));
        bytes = swept(w, bytes, place->inner_step, moves);
    }
    return bytes;
}

/* All that PLACE covers in the lane. */
static extent extent_of(lane_writer *w, const footprint *place)
{
    extent bytes = swept(w, window_of(w, place), place->step, plus(w, w->length, -1));
    return (extent){define(w, bytes.start), define(w, bytes.size)};
}

/* How many iterations PLACE can go on for within the last page that it has read. */
static const ir_expr *room_in_page(lane_writer *w, const footprint *place)
{
    const num step = place->step;
    const extent window = window_of(w, place);
    const ir_expr *edge = plus(w, window.start, -step);
    if (step > 0)
        edge = binary(w, OP_SUB, word(w, 0), binary(w, OP_ADD, edge, window.size));
    return binary(w, OP_DIV, binary(w, OP_AND, edge, word(w, PAGE_BYTES - 1)),
                  word(w, step < 0 ? -step : step));
}

static void write_length(lane_writer *w, unsigned least_length, bool starts_small)
{
    const ir_expr *left = define(w, binary(w, OP_SUB, w->search->last_iteration, w->next));
    require(w, at_most(w, word(w, least_length), left));
    const ir_expr *length = binary(w, OP_MIN, left, word(w, 1 << LENGTH_BITS));
    num shortest = 0;
    for (unsigned i = 0; i < w->streams.count; i++) {
        const stream *s = w->streams.items[i];
        num step = s->place.step < 0 ? -s->place.step : s->place.step;
        if (!step || s->feeder)
            continue;
        length = binary(w, OP_MIN, length, room_in_page(w, &s->place));
        shortest = num_max(shortest, (w->search->owner->host->scan_bytes + step - 1) / step);
    }
    /* A scan that finds large data is wasted, so the first one covers only part of the loop. */
    if (shortest && starts_small)
        length = binary(w, OP_MIN, length,
                        binary(w, OP_ADD, binary(w, OP_DIV, left, word(w, FIRST_SHARE)),
                               plus(w, times(w, w->next, FIRST_SHARE), least_length)));
    w->length = define(w, length);
    w->lane->length = w->length->value;
    if (shortest)
        VECTOR_PUSH(w->scope->memory, w->lane->steps,
                    (lane_step){LANE_POSTPONE, .value = at_most(w, word(w, shortest), w->length)});
}

/* A overlaps B if its last byte lies less than their joint size, less one, after B's first. */
static void require_apart(lane_writer *w, extent a, extent b)
{
    const range_type *address = type_integer(w->word->pool, w->function->pointer_precision, false);
    const ir_expr *last = plus(w, binary(w, OP_ADD, a.start, a.size), -1);
    const ir_expr *distance = expr_binary(OP_SUB, address, last, b.start);
    require(w, at_most(w, plus(w, binary(w, OP_ADD, a.size, b.size), -1),
                       expr_unary(OP_CONVERT, w->word, distance)));
}

static void write_overlap_tests(lane_writer *w, const stream *s, extent read)
{
    for (unsigned i = 0; i < s->writers.count; i++) {
        const footprint *place = &s->writers.items[i].place;
        if (!s->writers.items[i].trails) {
            require_apart(w, extent_of(w, place), read);
            continue;
        }
        /* It keeps its distance, so it is enough that its first bytes miss all later loads. */
        require_apart(w, window_of(w, place),
                      (extent){plus(w, read.start, s->place.step), read.size});
    }
}

static void write_path(lane_writer *w, const stream *s)
{
    for (unsigned i = 0; i < s->path.count; i++) {
        const ir_edge *edge = s->path.items[i];
        ir_node *branch = edge->from->branch;
        const ir_expr *outcome = expr_binary(branch->op.code, branch->op.type,
                                             expr_value(w->function, branch->operands[0]),
                                             expr_value(w->function, branch->operands[1]));
        require(w, expr_binary(edge->kind == EDGE_IF_TRUE ? OP_NE : OP_EQ, branch->op.type, outcome,
                               expr_constant(branch->op.type->zero)));
    }
}

static num most_of(const range_type *type)
{
    return num_max(-type->min, type->max);
}

static quantity magnitude_of(lane_writer *w, const ir_expr *value)
{
    const range_type *type = value->op.type;
    if (type->is_signed) {
        const range_type *wide = type_integer(type->pool, LINEAR_PRECISION, true);
        value = expr_unary(OP_ABSU, w->word, expr_unary(OP_CONVERT, wide, value));
    }
    return (quantity){define(w, value), most_of(type)};
}

static quantity entry_magnitude(lane_writer *w, const ir_node *phi)
{
    return magnitude_of(w, result_of(w, phi->op.type, (lane_step){LANE_ENTRY, .source = phi}));
}

static quantity larger(lane_writer *w, quantity a, quantity b)
{
    return (quantity){define(w, binary(w, OP_MAX, a.value, b.value)), num_max(a.most, b.most)};
}

static quantity scan(lane_writer *w, const stream *s, extent bytes, bool is_long)
{
    const ir_node *load = s->loads.items[0];
    lane_step step = {LANE_SCAN, NULL, bytes.start, bytes.size, load, is_long};
    return (quantity){result_of(w, w->word, step), most_of(load->op.type)};
}

static quantity total(lane_writer *w, const stream *s, extent bytes)
{
    const ir_node *load = s->loads.items[0];
    lane_step step = {LANE_TOTAL, NULL, bytes.start, bytes.size, .source = load};
    return (quantity){result_of(w, w->word, step), most_of(load->op.type) << EXTENT_BITS};
}

static void raise_symbol(lane_writer *w, unsigned id, quantity least)
{
    w->symbols[id] = w->symbols[id].value ? larger(w, w->symbols[id], least) : least;
}

static quantity element_magnitude(lane_writer *w, const stream *s, const ir_node *load)
{
    unsigned index = 0;
    while (s->loads.items[index] != load)
        index++;
    lane_step step = {LANE_LOAD, .value = address_of(w, &s->place, s->offsets.items[index]),
                      .source = load};
    return magnitude_of(w, result_of(w, load->op.type, step));
}

/* Whether PLACE covers a whole step in each iteration.  The start of a matrix's row does not, so
   the shortest lane may have too few bytes for vectors. */
static bool fills_its_steps(const footprint *place)
{
    return place->step && place->high - place->low >= num_max(place->step, -place->step);
}

static void write_stream(lane_writer *w, const stream *s)
{
    const estimates *chosen = w->chosen;
    write_path(w, s);
    const extent read = extent_of(w, &s->place);
    write_overlap_tests(w, s, read);
    if (s->feeder) {
        /* The elements from the feeder's place on are tested as they are stored. */
        extent earlier = {read.start, word(w, s->feeder_offset - s->place.low)};
        raise_symbol(w, chosen->feedback, scan(w, s, earlier, false));
    }
    for (unsigned id = 1; id <= chosen->symbol_count; id++) {
        const symbol *each = &chosen->symbols[id];
        if (!chosen->is_used[id] || each->stream != s)
            continue;
        if (each->kind == SYMBOL_STREAM)
            raise_symbol(w, id, scan(w, s, read, fills_its_steps(&s->place)));
        else if (each->kind == SYMBOL_TOTAL)
            raise_symbol(w, id, total(w, s, read));
        else
            raise_symbol(w, id, element_magnitude(w, s, each->node));
    }
}

static quantity trips(lane_writer *w, const ir_loop *loop)
{
    if (loop == w->scope->loop)
        return (quantity){w->length, 1 << LENGTH_BITS};
    const inner_count *count = count_of(w->search, loop);
    if (count->exact)
        return (quantity){define(w, count->exact), w->word->max};
    const range_type *wide = word_type(w->scope, true);
    const ir_expr *bound = fixed_value(w, count->bound);
    return (quantity){define(w, expr_binary(OP_MAX, wide, bound, expr_constant(wide->zero))),
                      wide->max};
}

static void write_scalar(lane_writer *w, unsigned id)
{
    const symbol *each = &w->chosen->symbols[id];
    if (each->kind == SYMBOL_INVARIANT)
        raise_symbol(w, id, magnitude_of(w, expr_value(w->function, each->node)));
    else if (each->kind == SYMBOL_ENTRY)
        raise_symbol(w, id, entry_magnitude(w, each->node));
    else if (each->kind == SYMBOL_TRIPS)
        raise_symbol(w, id, trips(w, each->loop));
    for (unsigned i = 0; i < each->carried.count; i++)
        raise_symbol(w, id, entry_magnitude(w, each->carried.items[i]));
    w->has_failed |= each->kind == SYMBOL_OPEN;
}

static quantity combined(lane_writer *w, opcode code, quantity a, quantity b)
{
    arena *memory = w->scope->memory;
    num most = code == OP_ADD ? num_add(memory, a.most, b.most) : num_mul(memory, a.most, b.most);
    if (num_lt(w->word->max, most)) {
        const ir_expr *flag =
            binary(w, code == OP_ADD ? OP_ADD_OVERFLOWS : OP_MUL_OVERFLOWS, a.value, b.value);
        require(w, at_most(w, flag, word(w, 0)));
    }
    return (quantity){define(w, binary(w, code, a.value, b.value)), num_min(most, w->word->max)};
}

/* M times 2^SCALE, rounded up, by Horner's rule.  M has terms. */
static quantity scaled_value(lane_writer *w, const magnitude *m, unsigned scale)
{
    symbol_id id, commonest = 0;
    FOR_EACH_SYMBOL(id, m)
    if (!commonest || magnitude_uses(m, id) > magnitude_uses(m, commonest))
        commonest = id;
    if (!commonest) {
        num unit = (num)1 << (FRACTION_BITS - scale);
        num value = (m->terms[0].factor + unit - 1) / unit;
        w->has_failed |= value > w->word->max;
        return (quantity){word(w, value), value};
    }
    const magnitude *rest, *factor = magnitude_split(m, commonest, &rest);
    quantity product = combined(w, OP_MUL, w->symbols[commonest], scaled_value(w, factor, scale));
    return rest->count ? combined(w, OP_ADD, product, scaled_value(w, rest, scale)) : product;
}

/* The fraction bits that the test of GOAL keeps. */
static unsigned scale_of(const lane_goal *goal)
{
    num fractions = 0;
    for (unsigned i = 0; i < goal->bound->count; i++)
        if (goal->bound->terms[i].symbols[0])
            fractions |= goal->bound->terms[i].factor;
    fractions &= (1 << FRACTION_BITS) - 1;
    bool has_room = goal->check->node->op.type->precision + FRACTION_BITS <= LINEAR_PRECISION;
    return fractions && has_room ? FRACTION_BITS - num_ctz(fractions) : 0;
}

/* Tests GOAL.  If it depends on the feedback, returns the most that this may be; otherwise null. */
static const ir_expr *write_goal(lane_writer *w, const lane_goal *goal)
{
    const unsigned scale = scale_of(goal);
    const magnitude *rest = goal->bound, *factor = NULL;
    if (w->chosen->feedback)
        factor = magnitude_split(goal->bound, w->chosen->feedback, &rest);
    const ir_expr *limit = word(w, goal->check->node->op.type->max << scale);
    const ir_expr *used = rest->count ? scaled_value(w, rest, scale).value : word(w, 0);
    require(w, at_most(w, used, limit));
    if (!factor || !factor->count)
        return NULL;
    const ir_expr *divisor = binary(w, OP_MAX, scaled_value(w, factor, scale).value, word(w, 1));
    return binary(w, OP_DIV, binary(w, OP_SUB, limit, used), divisor);
}

/* A value is within MOST of zero if adding MOST gives at most twice that, as an unsigned number. */
static void write_watches(lane_writer *w, const ir_expr *most)
{
    const estimates *chosen = w->chosen;
    for (unsigned i = 0; i < chosen->watched.count; i++)
        most = binary(w, OP_MIN, most, word(w, chosen->watched.items[i]->op.type->max));
    most = define(w, most);
    require(w, at_most(w, w->symbols[chosen->feedback].value, most));
    const ir_expr *span = define(w, times(w, most, 2));
    for (unsigned i = 0; i < chosen->watched.count; i++) {
        ir_node *value = chosen->watched.items[i];
        const range_type *bits = type_integer(w->word->pool, value->op.type->precision, false);
        const ir_expr *biased = expr_binary(OP_ADD, bits, expr_value(w->function, value), most);
        VECTOR_PUSH(w->scope->memory, w->lane->watches,
                    at_most(w, biased, expr_unary(OP_CONVERT, bits, span)));
    }
}

static void write_goals(lane_writer *w)
{
    const ir_expr *feedback = NULL;
    for (unsigned i = 0; i < w->chosen->goals.count; i++) {
        const ir_expr *most =
            goal_is_implied(w->chosen, i) ? NULL : write_goal(w, &w->chosen->goals.items[i]);
        if (most)
            feedback = feedback ? binary(w, OP_MIN, feedback, most) : most;
    }
    if (feedback)
        write_watches(w, feedback);
}

static void list_streams(lane_writer *w)
{
    const estimates *chosen = w->chosen;
    for (unsigned i = 0; i < w->search->streams.count; i++) {
        const stream *s = w->search->streams.items[i];
        bool is_used = false;
        for (unsigned id = 1; id <= chosen->symbol_count; id++)
            is_used |= chosen->is_used[id] && chosen->symbols[id].stream == s;
        for (unsigned k = 0; k < chosen->fed.count; k++)
            is_used |= chosen->is_used[chosen->feedback] && chosen->fed.items[k] == s;
        if (is_used)
            VECTOR_PUSH(w->scope->memory, w->streams, s);
    }
}

/* The conditions that the loop's analysis has gathered. */
static bool write_conditions(lane_writer *w)
{
    const estimates *chosen = w->chosen;
    loop_rewrite *conditions = &w->lane->conditions;
    *conditions = (loop_rewrite){w->scope->loop, .has_overflow_checks = true};
    if (!guard_write(w->scope, conditions) || conditions->peels)
        return false;
    for (unsigned id = 1; id <= chosen->symbol_count; id++) {
        const symbol *each = &chosen->symbols[id];
        if (!chosen->is_used[id] || each->kind != SYMBOL_TRIPS || each->loop == w->scope->loop)
            continue;
        const poly *bound = count_of(w->search, each->loop)->bound;
        if (bound && !guard_make_room(w->scope, conditions, bound))
            return false;
    }
    return true;
}

/* Whether the loop's last iteration comes after that of number ITERATION.  Short loops pay for this
   test each time, so it does without a division. */
static const ir_expr *goes_beyond(lane_writer *w, unsigned iteration)
{
    const loop_exit *exit = w->search->exit;
    num stride = exit->stride->constant;
    if (stride == 1)
        return at_most(w, word(w, iteration + 1), w->search->last_iteration);
    const range_type *type = word_type(w->scope, true);
    const ir_expr *span = guard_value(w->scope, poly_plus(exit->room, stride));
    return expr_binary(
        OP_GE, type_boolean(type->pool), expr_unary(OP_CONVERT, type, span),
        expr_constant(irange_constant(type, num_min((iteration + 1) * stride, type->max))));
}

ir_lane *lane_write(const estimates *chosen, unsigned least_length, bool starts_small)
{
    version_scope *scope = &chosen->search->scope;
    lane_writer w = {chosen,
                     chosen->search,
                     scope,
                     ARENA_NEW(scope->memory, ir_lane, 1),
                     scope->loop->header->function,
                     .word = word_type(scope, false)};
    w.lane->next = new_name(&w, w.word);
    w.next = expr_value(w.function, w.lane->next);
    list_streams(&w);
    write_length(&w, least_length, starts_small);
    /* The checked copy of an innermost loop is markedly slower than the loop as it was. */
    if (scope->loop->is_innermost)
        w.lane->is_long = goes_beyond(&w, least_length);
    for (unsigned id = 1; id <= chosen->symbol_count; id++)
        if (chosen->is_used[id])
            write_scalar(&w, id);
    for (unsigned i = 0; i < w.streams.count; i++)
        write_stream(&w, w.streams.items[i]);
    if (w.has_failed)
        return NULL;
    write_goals(&w);
    return !w.has_failed && write_conditions(&w) ? w.lane : NULL;
}
