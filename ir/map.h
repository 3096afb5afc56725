/* A hash table from integers to pointers.  It allocates nothing until it is used, and is as fast as
   an array on dense keys.  A zeroed map is empty. */
#ifndef RANGER_MAP_H
#define RANGER_MAP_H

#include "range-ops/arena.h"

#include <stdint.h>

typedef struct map_entry {
    uint64_t key;
    void *value;
} map_entry;

typedef struct map {
    map_entry *entries;
    unsigned count, capacity;
} map;

/* Makes room for COUNT entries in all. */
void map_reserve(map *table, arena *memory, unsigned count);

/* The entry for KEY, or the free one where it belongs.  The capacity is not 0. */
static inline map_entry *map_probe(const map *table, uint64_t key)
{
    /* Keys that are adjacent in their low half get adjacent entries, so a walk over SSA names stays
       in the CPU's cache.  The probe stride scatters them if two dense runs collide. */
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    unsigned at = (unsigned)key + (unsigned)((key >> 32) * golden >> 32);
    for (;; at += (unsigned)(key * golden >> 32) | 1) {
        map_entry *entry = &table->entries[at & (table->capacity - 1)];
        if (entry->key == key || !entry->value)
            return entry;
    }
}

static inline void *map_get(const map *table, uint64_t key)
{
    return table->capacity ? map_probe(table, key)->value : NULL;
}

/* KEY is not in the table, and VALUE is not null. */
static inline void map_add(map *table, arena *memory, uint64_t key, void *value)
{
    if (2 * ++table->count > table->capacity)
        map_reserve(table, memory, 2 * table->count);
    map_entry *entry = map_probe(table, key);
    entry->key = key;
    entry->value = value;
}

/* Keeps the value that KEY has, if any. */
static inline void map_add_once(map *table, arena *memory, uint64_t key, void *value)
{
    if (!map_get(table, key))
        map_add(table, memory, key, value);
}

static inline uint64_t map_pair(unsigned high, unsigned low)
{
    return (uint64_t)high << 32 | low;
}

static inline uint64_t map_address(const void *address)
{
    return (uintptr_t)address / sizeof address;
}

#endif
