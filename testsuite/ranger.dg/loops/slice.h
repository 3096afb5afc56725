/* A checked array, and a way to see whether a call fails its check. */
#include <setjmp.h>
#include <stddef.h>

typedef struct slice {
    int *items;
    size_t size;
} slice;

static jmp_buf caught;
static size_t failed_index;

static __attribute__((noipa, noreturn)) void panic(size_t index)
{
    failed_index = index;
    longjmp(caught, 1);
}

static inline int *at(const slice *s, size_t i)
{
    if (i >= s->size)
        panic(i);
    return s->items + i;
}

#define KERNEL __attribute__((noipa))
#define EXPECT(truth) ((truth) ? (void)0 : __builtin_abort())
#define PASSES(call)                                                                               \
    do {                                                                                           \
        if (setjmp(caught))                                                                        \
            __builtin_abort();                                                                     \
        call;                                                                                      \
    } while (0)
#define FAILS_AT(index, call)                                                                      \
    do {                                                                                           \
        if (!setjmp(caught)) {                                                                     \
            call;                                                                                  \
            __builtin_abort();                                                                     \
        }                                                                                          \
        EXPECT(failed_index == (size_t)(index));                                                   \
    } while (0)
