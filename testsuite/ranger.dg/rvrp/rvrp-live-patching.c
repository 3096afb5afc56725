/* With -flive-patching, a caller does not depend on the body of what it calls. */
/* { dg-do compile } */
/* { dg-options "-O2 -flive-patching=inline-only-static -fdump-tree-optimized" } */
void live(void);

__attribute__((noinline)) int low_bits(int x)
{
    return x & 3;
}

void caller(int x)
{
    if (low_bits(x) > 3)
        live();
}

/* { dg-final { scan-tree-dump {live \(} optimized } } */
