#include "range-ops/arena.h"

#include <stdio.h>
#include <stdlib.h>

/* Chunks stay below malloc's mmap threshold, so that one function's are reused by the next. */
enum { CHUNK_SIZE = 32 * 1024, FIRST_CAPACITY = 4 };

/* AddressSanitizer sees a stray access only if it leaves a chunk. */
#ifdef __SANITIZE_ADDRESS__
static const size_t own_chunk_size = 0;
#else
static const size_t own_chunk_size = CHUNK_SIZE / 4;
#endif

struct arena_chunk {
    struct arena_chunk *previous;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

static char *add_chunk(arena *memory, size_t size)
{
    struct arena_chunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk) {
        fputs("ranger: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    chunk->previous = memory->chunks;
    memory->chunks = chunk;
    memory->total += size;
    return chunk->bytes;
}

void *arena_alloc_chunk(arena *memory, size_t size)
{
    if (size >= own_chunk_size)
        return add_chunk(memory, size);
    char *bytes = add_chunk(memory, CHUNK_SIZE);
    memory->next = bytes + size;
    memory->room = CHUNK_SIZE - size;
    return bytes;
}

void arena_release(arena *memory)
{
    while (memory->chunks) {
        struct arena_chunk *chunk = memory->chunks;
        memory->chunks = chunk->previous;
        free(chunk);
    }
    *memory = (arena){0};
}

void *arena_grow(arena *memory, const void *items, unsigned *capacity, size_t item_size)
{
    size_t used = *capacity * item_size;
    *capacity = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    void *grown = arena_alloc(memory, *capacity * item_size);
    return used ? memcpy(grown, items, used) : grown;
}
