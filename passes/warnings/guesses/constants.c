#include "passes/warnings/guesses/constants.h"

enum { MAX_PLACES = 1024 };

bool list_places(viewpoint at, const address *start, unsigned size, places *all)
{
    const linear *offset = &start->offset;
    interval bounds = offset_bounds(at, offset);
    arena *memory = ir_arena(at.point.block->function);
    num step = offset->invalid ? size : 0, constant = offset->invalid ? 0 : offset->constant;
    for (unsigned i = 0; !offset->invalid && i < offset->count; i++)
        step = num_gcd(memory, step, offset->terms[i].factor);
    step = num_max(step, 1);
    num low = num_max(bounds.low, 0), last = num_min(bounds.high, start->object.size - size);
    num first = low + num_mod(memory, constant - low, step, ROUND_DOWN);
    *all = (places){0, -1, 1, offset, NULL};
    if (first <= last)
        *all = (places){(int64_t)first, (int64_t)last, (int64_t)step, offset, NULL};
    if (!offset->invalid && offset->count == 1 && bounds.low > -UNBOUNDED) {
        range index = query_at(at.query, offset->terms[0].name, at.point);
        all->index = index->count == 1 && !index->has_bits ? NULL : index;
    }
    return last - first < MAX_PLACES * step;
}

bool next_place(places *all, int64_t *place)
{
    while (all->next <= all->last) {
        *place = all->next;
        all->next = all->last - *place < all->step ? all->last + 1 : *place + all->step;
        if (!all->index || irange_contains(all->index, (*place - all->offset->constant) /
                                                           all->offset->terms[0].factor))
            return true;
    }
    return false;
}

static bool is_nul_at(ir_bytes bytes, int64_t place, unsigned character_size)
{
    for (int64_t i = place; i < place + character_size && i < bytes.count; i++)
        if (bytes.start[i])
            return false;
    return true;
}

int64_t find_nul(ir_bytes bytes, int64_t from, int64_t end, unsigned character_size)
{
    int64_t stored_end = bytes.count < end ? bytes.count : end;
    if (character_size == 1 && from < stored_end) {
        const char *nul = memchr(bytes.start + from, 0, (size_t)(stored_end - from));
        return nul ? nul - bytes.start : stored_end;
    }
    for (; end - from >= character_size; from += character_size)
        if (is_nul_at(bytes, from, character_size))
            return from;
    return end;
}

static const interval no_lengths = {UNBOUNDED, 0};

static void add_lengths(interval *all, num least, num most)
{
    *all = (interval){num_min(all->low, least), num_max(all->high, most)};
}

static string_facts constant_of_lengths(interval lengths)
{
    return lengths.low > lengths.high
               ? string_none()
               : string_of_length(length_between(lengths.low, lengths.high), STRING_CONSTANT);
}

string_facts string_in_constant(viewpoint at, const address *start, unsigned character_size)
{
    ir_bytes bytes = guess_reader(at)->object_bytes(at.point.block->function, &start->object);
    places all;
    if (!bytes.start || !list_places(at, start, character_size, &all))
        return string_unknown();
    interval lengths = no_lengths;
    bool is_unterminated = true;
    int64_t end = start->object.size, nul = -1;
    for (int64_t place; next_place(&all, &place);) {
        /* Places within one string share its nul, so no byte is searched twice. */
        if (nul < place || (character_size > 1 && (nul - place) % character_size))
            nul = find_nul(bytes, place, end, character_size);
        int64_t length = character_size > 1 ? (nul - place) / character_size : nul - place;
        add_lengths(&lengths, length, length);
        is_unterminated &= nul == end;
    }
    string_facts facts = constant_of_lengths(lengths);
    facts.unterminated = is_unterminated ? (int64_t)lengths.high : 0;
    return string_is_none(&facts) ? string_unknown() : facts;
}

typedef struct table_entry {
    enum { ENTRY_NULL, ENTRY_CONSTANT_STRING, ENTRY_OTHER } kind;
    int64_t length;
} table_entry;

static table_entry read_entry(viewpoint at, ir_node *pointer, unsigned character_size)
{
    if (!pointer || ir_is_number(pointer))
        return (table_entry){.kind = pointer ? ENTRY_NULL : ENTRY_OTHER};
    address start;
    address_of_pointer(at, pointer, &start);
    string_facts facts = !start.root && start.object.kind == OBJECT_CONSTANT
                             ? string_in_constant(at, &start, character_size)
                             : string_unknown();
    if (facts.length.least != facts.length.most || facts.unterminated)
        return (table_entry){.kind = ENTRY_OTHER};
    return (table_entry){ENTRY_CONSTANT_STRING, (int64_t)facts.length.least};
}

static const table_entry *entry_at(viewpoint at, const ir_node *load, const ir_object *table,
                                   int64_t place, unsigned character_size)
{
    ir_constant_cache *cache = guess_reader(at)->constants;
    uint64_t key = map_pair(table->id, 2 * (unsigned)place + (character_size > 1));
    table_entry *kept = map_get(&cache->entries, key);
    if (!kept) {
        table_entry entry =
            read_entry(at, guess_reader(at)->pointer_in(load, table, place), character_size);
        kept = ARENA_COPY(&cache->memory, &entry);
        map_add(&cache->entries, &cache->memory, key, kept);
    }
    return kept;
}

bool strings_in_table(viewpoint at, const ir_node *load, const linear *shift,
                      unsigned character_size, table_strings *found)
{
    address slot;
    int64_t size = address_of_access(at, load, &slot);
    places all;
    if (size == SIZE_UNKNOWN || slot.root || slot.object.kind != OBJECT_CONSTANT ||
        !slot.object.id || slot.object.size > INT32_MAX ||
        !list_places(at, &slot, (unsigned)size, &all))
        return false;
    interval skipped = offset_bounds(at, shift), lengths = no_lengths;
    bool skips_characters = skipped.low >= 0 && (character_size == 1 || !skipped.high);
    *found = (table_strings){.is_complete = true};
    unsigned others_left = MAX_OTHER_ENTRIES;
    for (int64_t place; next_place(&all, &place);) {
        const table_entry *entry = entry_at(at, load, &slot.object, place, character_size);
        if (entry->kind == ENTRY_CONSTANT_STRING && skips_characters &&
            skipped.high <= entry->length) {
            add_lengths(&lengths, entry->length - skipped.high, entry->length - skipped.low);
        } else if (entry->kind != ENTRY_NULL) {
            ir_node *pointer =
                others_left ? guess_reader(at)->pointer_in(load, &slot.object, place) : NULL;
            others_left -= others_left > 0;
            found->is_complete &= pointer != NULL;
            if (pointer)
                found->others[found->other_count++] = pointer;
        }
    }
    found->constants = constant_of_lengths(lengths);
    return true;
}
