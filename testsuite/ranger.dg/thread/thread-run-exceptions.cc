/* A copy of a call that throws reaches the same handler with its own values. */
/* { dg-do run } */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details" } */
/* { dg-without-gcc-threads } */
/* { dg-verify } */
static __attribute__((noipa)) void step(int x)
{
    if (x & 1)
        throw x;
}

static __attribute__((noipa)) int guarded(int x)
{
    int stage = 0;
    try {
        if (x > 5) {
            step(0);
            stage = 1;
        }
        step(x);
        if (stage)
            step(x >> 1);
    } catch (int) {
        return 10 + stage;
    }
    return stage;
}

int main()
{
    if (guarded(7) != 11 || guarded(3) != 10 || guarded(8) != 1 || guarded(2) != 0 ||
        guarded(6) != 11)
        __builtin_abort();
}

/* { dg-final { scan-tree-dump "Threaded path" ranger-thread } } */
