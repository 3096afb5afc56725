/* `verify` asserts what the callers say of a parameter, even if nothing is computed from it. */
/* { dg-options "-O2 -fplugin-arg-ranger-verify -fdump-tree-rvrp2-details" } */
void consume(int value);

static __attribute__((noinline)) void pass_on(int value)
{
    consume(value);
}

void produce(int value)
{
    pass_on(value & 3);
    pass_on((value & 3) + 30);
}
/* { dg-final { scan-tree-dump "Verify: claim before .*consume" rvrp2 } } */
