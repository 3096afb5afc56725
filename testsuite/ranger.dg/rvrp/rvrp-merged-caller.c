/* A call that is inlined into the wrapper of a merged function is no new caller. */
/* { dg-do compile } */
void *find(unsigned key);
void drop(void *item);

static __attribute__((noinline)) int forget(unsigned key)
{
    void *item = find(key);
    if (!item)
        return -1;
    drop(item);
    return 0;
}

void first(unsigned key)
{
    forget(key);
}

void second(unsigned key)
{
    first(key);
}
