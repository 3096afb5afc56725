/* Bump allocation for everything that lives as long as one analysis, and arrays that grow in it.
   A zeroed arena is ready for use.  Allocation never returns null. */
#ifndef RANGER_ARENA_H
#define RANGER_ARENA_H

#include <stddef.h>
#include <string.h>

enum { ARENA_ALIGNMENT = 16 };

typedef struct arena {
    char *next;
    size_t room;
    size_t total;
    struct arena_chunk *chunks;
} arena;

void *arena_alloc_chunk(arena *memory, size_t size);
void arena_release(arena *memory);
void *arena_grow(arena *memory, const void *items, unsigned *capacity, size_t item_size);

static inline void *arena_alloc(arena *memory, size_t size)
{
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size >= memory->room)
        return arena_alloc_chunk(memory, size);
    void *block = memory->next;
    memory->next += size;
    memory->room -= size;
    return block;
}

static inline void *arena_zalloc(arena *memory, size_t size)
{
    return memset(arena_alloc(memory, size), 0, size);
}

/* COUNT zeroed objects. */
#define ARENA_NEW(memory, type, count) ((type *)arena_zalloc(memory, sizeof(type) * (count)))

/* A copy of *OBJECT. */
#define ARENA_COPY(memory, object)                                                                 \
    memcpy(arena_alloc(memory, sizeof *(object)), object, sizeof *(object))

/* A zeroed vector is empty.  A push may move the items. */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        unsigned count, capacity;                                                                  \
    }

#define VECTOR_PUSH(memory, vector, ...)                                                           \
    do {                                                                                           \
        if ((vector).count == (vector).capacity)                                                   \
            (vector).items = (__typeof__((vector).items))arena_grow(                               \
                memory, (vector).items, &(vector).capacity, sizeof(__typeof__(*(vector).items)));  \
        (vector).items[(vector).count++] = (__VA_ARGS__);                                          \
    } while (0)

#endif
