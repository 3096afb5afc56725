#include "ir/map.h"

enum { SMALLEST_CAPACITY = 16 };

void map_reserve(map *table, arena *memory, unsigned count)
{
    map grown = {.count = table->count, .capacity = SMALLEST_CAPACITY};
    while (grown.capacity < 2 * count)
        grown.capacity *= 2;
    if (grown.capacity <= table->capacity)
        return;
    grown.entries = ARENA_NEW(memory, map_entry, grown.capacity);
    for (unsigned i = 0; i < table->capacity; i++)
        if (table->entries[i].value)
            *map_probe(&grown, table->entries[i].key) = table->entries[i];
    *table = grown;
}
