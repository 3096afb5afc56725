/* An overflow check stays when its result reaches a folded test through memory, or as a vector. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef int quad __attribute__((vector_size(16)));
volatile int sink;
static sigjmp_buf resume;

/* Below 100, which GCC does not see. */
static inline __attribute__((always_inline)) unsigned few(void)
{
    unsigned count = 0;
    for (unsigned i = 0; i < 99; i++)
        count += sink & 1;
    return count;
}

static __attribute__((noipa)) void through_heap(int a, int i)
{
    int *cells = calloc(8, sizeof *cells);
    cells[i & 7] = a + 5;
    if (few() + ((cells[sink & 7]) & 1) > 100)
        sink = 0;
    free(cells);
}

static __attribute__((noipa)) void through_memset(int a, int i)
{
    char bytes[64];
    memset(bytes, a + 5, sizeof bytes);
    if (few() + ((bytes[i & 63]) & 1) > 100)
        sink = 0;
}

static __attribute__((noipa)) void through_pointer(int a, int i)
{
    int first[4] = {0}, second[4] = {0}, *chosen = i ? first : second;
    chosen[i & 3] = a + 5;
    if (few() + ((chosen[sink & 3]) & 1) > 100)
        sink = 0;
}

static __attribute__((noipa)) void in_vector(int a, int i)
{
    quad sum = (quad){a, i, a, i} + (quad){5, 6, 7, 8};
    if (few() + ((sum[0] ^ sum[3]) & 1) > 100)
        sink = 0;
}

static void seldom_uses(int value)
{
    if (few() + (value & 1) > 100)
        sink = 0;
}

static __attribute__((noipa)) void through_argument(int a, int i)
{
    seldom_uses(a + 5);
}

static void on_trap(int number)
{
    siglongjmp(resume, 1);
}

int main(void)
{
    static void (*const ways[])(int, int) = {through_heap, through_memset, through_pointer,
                                             in_vector, through_argument};
    static int lost;
    signal(SIGILL, on_trap);
    signal(SIGTRAP, on_trap);
    for (volatile unsigned i = 0; i < sizeof ways / sizeof *ways; i++) {
        if (!sigsetjmp(resume, 1)) {
            ways[i](__INT_MAX__, 1);
            lost |= 1 << i;
        }
    }
    return lost;
}
