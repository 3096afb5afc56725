/* The initial values that a load can reach, by the ranges of its indices. */
#include "cache/engine.h"

/* Elements read for one function, and for one table as a whole, which is done once. */
enum { FUNCTION_ELEMENTS = 8192, TABLE_ELEMENTS = 65536 };
/* Rows read for one load.  Runs shorter than WORTH_KEEPING are read again each time. */
enum { MAX_ROWS = 512, WORTH_KEEPING = 8, RUNS_PER_OBJECT = 16 };

/* COUNT elements, STRIDE bytes apart, from OFFSET on. */
typedef struct run {
    int64_t offset, stride, count;
} run;

typedef struct kept_run {
    run elements;
    range values;
    const struct kept_run *next;
} kept_run;

typedef struct kept_runs {
    unsigned count;
    const kept_run *first;
} kept_runs;

typedef struct table_reader {
    ranger *engine;
    const ir_node *load;
    const ir_place *place;
    range indices[MAX_INDICES];
    /* The run covers the whole table, and is cached even beyond RUNS_PER_OBJECT. */
    bool is_whole;
} table_reader;

static range read_elements(table_reader *r, run elements)
{
    const range_type *type = r->load->op.type;
    bool is_kept = r->is_whole && r->engine->unit && r->place->object;
    if (elements.count >
        (is_kept ? TABLE_ELEMENTS : FUNCTION_ELEMENTS - r->engine->table_elements_read))
        return type->varying;
    r->engine->table_elements_read += is_kept ? 0 : elements.count;
    range all = type->empty;
    for (int64_t i = 0; i < elements.count && !range_is_varying(all); i++) {
        int64_t offset = elements.offset + i * elements.stride;
        range value = r->engine->function->memory->initial_value(r->load, r->place, offset);
        if (!value)
            return type->varying;
        if (!range_within(value, all))
            all = range_union(all, value);
    }
    return all;
}

static range read_run(table_reader *r, run elements)
{
    unit_facts *unit = r->engine->unit;
    if (!unit || !r->place->object || elements.count < WORTH_KEEPING)
        return read_elements(r, elements);
    arena *memory = &unit->pool.memory;
    kept_runs *runs = map_get(&unit->tables, r->place->object);
    if (!runs) {
        runs = ARENA_NEW(memory, kept_runs, 1);
        map_add(&unit->tables, memory, r->place->object, runs);
    }
    const range_type *type = r->load->op.type;
    for (const kept_run *kept = runs->first; kept; kept = kept->next)
        if (!memcmp(&kept->elements, &elements, sizeof elements) &&
            type_copy(type->pool, kept->values->type) == type)
            return unit_import(kept->values, type);
    range values = read_elements(r, elements);
    if (runs->count < RUNS_PER_OBJECT || r->is_whole) {
        kept_run *kept = arena_alloc(memory, sizeof *kept);
        *kept = (kept_run){elements, range_copy(&unit->pool, values), runs->first};
        runs->first = kept;
        runs->count++;
    }
    return values;
}

/* Reads the elements at OFFSET plus STRIDE times LOW to HIGH that lie inside the object. */
static range read_inside(table_reader *r, num offset, num stride, num low, num high)
{
    arena *memory = type_arena(r->load->op.type);
    num last = r->place->object_size - r->place->size;
    low = num_max(low, num_div(memory, -offset, stride, ROUND_UP));
    high = num_min(high, num_div(memory, last - offset, stride, ROUND_DOWN));
    if (low > high)
        return r->load->op.type->empty;
    return read_run(
        r, (run){(int64_t)(offset + low * stride), (int64_t)stride, (int64_t)(high - low + 1)});
}

/* The distance between neighbouring values of an index, as far as its known bits tell. */
static num spacing(range index)
{
    num unknown = irange_bits(index).unknown;
    return unknown ? unknown & -unknown : 1;
}

static range read_from(table_reader *r, unsigned dimension, num offset)
{
    if (dimension == r->place->offset.count)
        return read_inside(r, offset, 1, 0, 0);
    range index = r->indices[dimension], all = r->load->op.type->empty;
    num stride = r->place->offset.addends[dimension].factor, step = spacing(index);
    for (const interval *part = index->parts; part < index->parts + index->count; part++) {
        num count = (part->high - part->low) / step, first = offset + part->low * stride;
        if (dimension + 1 == r->place->offset.count) {
            all = range_union(all, read_inside(r, first, step * stride, 0, count));
            continue;
        }
        for (num i = 0; i <= count && !range_is_varying(all); i++)
            all = range_union(all, read_from(r, dimension + 1, first + i * step * stride));
    }
    return all;
}

/* Whether the indices have so few values that enumerating them beats reading the whole object. */
static bool indices_help(const table_reader *r)
{
    num rows = 1, elements = 1;
    for (unsigned i = 0; i < r->place->offset.count; i++) {
        range index = r->indices[i];
        /* An unsigned offset may wrap, and so stand for a negative one. */
        if (irange_high(index) > INT32_MAX && irange_high(index) > index->type->max / 2)
            return false;
        num count = num_min((irange_high(index) - irange_low(index)) / spacing(index) + 1,
                            r->place->object_size / r->place->offset.addends[i].factor + 1);
        elements *= count;
        if (i + 1 < r->place->offset.count)
            rows *= num_min(irange_high(index) - irange_low(index) + 1, MAX_ROWS);
    }
    return rows < MAX_ROWS && (!r->place->offset.count ||
                               elements <= FUNCTION_ELEMENTS - r->engine->table_elements_read);
}

static bool may_be_outside(const table_reader *r)
{
    interval offsets = {r->place->offset.constant, r->place->offset.constant};
    for (unsigned i = 0; i < r->place->offset.count; i++) {
        offsets.low += irange_low(r->indices[i]) * r->place->offset.addends[i].factor;
        offsets.high += irange_high(r->indices[i]) * r->place->offset.addends[i].factor;
    }
    return offsets.low < 0 || offsets.high > r->place->object_size - r->place->size;
}

range table_values_at(ranger *self, const ir_node *load, const ir_place *place,
                      const range *indices)
{
    const range_type *type = load->op.type;
    table_reader r = {.engine = self, .load = load, .place = place};
    num stride = 0, offset = place->offset.constant;
    for (unsigned i = 0; i < place->offset.count; i++) {
        range index = r.indices[i] = indices[i];
        if (range_is_empty(index))
            return type->empty;
        stride =
            num_gcd(type_arena(type), stride, place->offset.addends[i].factor * spacing(index));
        offset += irange_low(index) * place->offset.addends[i].factor;
    }
    if (self->function->survives_faults && may_be_outside(&r))
        return type->varying;
    /* An index may run past its own dimension, as long as the access stays inside the object. */
    r.is_whole = stride && !indices_help(&r);
    range values = r.is_whole ? read_inside(&r, offset % stride, stride, -1, INT64_MAX)
                              : read_from(&r, 0, place->offset.constant);
    return range_is_empty(values) ? type->varying : values;
}

range table_values(ranger *self, const ir_node *load, const ir_place *place)
{
    if (!place->has_contents)
        return load->op.type->varying;
    range indices[MAX_INDICES] = {0};
    for (unsigned i = 0; i < place->offset.count; i++)
        indices[i] = flow_at(self, place->offset.addends[i].value, ir_before(load));
    return table_values_at(self, load, place, indices);
}
