/* Where a sanitizer lets a store with a bad index go ahead, it may change another member. */
/* { dg-options "-O2 -fsanitize=bounds -fdump-tree-optimized" } */
void live(void);

static struct {
    int items[4], count;
} queue;

void put(int i, int value)
{
    queue.items[i] = value;
}

void set_count(int count)
{
    queue.count = count & 3;
}

void check_count(void)
{
    if (queue.count > 3)
        live();
}

/* { dg-final { scan-tree-dump {live \(} optimized } } */
