/* Assertions do not keep a function from being inlined into a loop, and keep their messages. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-partial-inlining -fdump-tree-optimized" } */
/* { dg-expect-trap } */
/* { dg-output "Assertion .q->count < q->capacity. failed" } */
/* { dg-needs-plugin } */
#include <assert.h>

typedef struct queue {
    int *items;
    unsigned first, count, capacity;
} queue;

void push(queue *q, int item)
{
    assert(q->items);
    assert(q->first < q->capacity);
    assert(q->count < q->capacity);
    assert(item >= 0);
    q->items[(q->first + q->count++) % q->capacity] = item;
}

__attribute__((noipa)) void once(queue *q, int item)
{
    push(q, item);
    q->first = 0;
}

__attribute__((noipa)) void fill(queue *q, const int *items, int count)
{
    for (int i = 0; i < count; i++)
        push(q, items[i]);
}

int main(void)
{
    static int items[4], room[4];
    queue q = {room, 0, 0, 4};
    once(&q, 1);
    fill(&q, items, 4);
}

/* { dg-final { scan-tree-dump-times {  push \(} 1 optimized } } */
