/* The assertion for a pointer check is computed in 64 bits, whatever a pointer's width. */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O2 -m32 -fsanitize=pointer-overflow -fplugin-arg-ranger-verify -fdump-tree-ranger-checks-details" } */
int *previous(int *place)
{
    return (__UINTPTR_TYPE__)place >= 4096 ? place - 1 : place;
}

int last(int *begin, int *end)
{
    if (end - begin < 2)
        return 0;
    return begin[1] + begin[0] + *(end - 1);
}
/* { dg-final { scan-tree-dump "pointer-overflow check cannot fail" ranger-checks } } */
