/* Once an overflow test has lost its guard, nothing in it is known to be nonzero. */
/* { dg-options "-O2 -fdump-tree-widening_mul-alias" } */
_Bool is_too_many(long count, unsigned long size)
{
    unsigned long bytes = count * size;
    if (count == 0)
        return 0;
    return bytes / count != size;
}

/* { dg-final { scan-tree-dump "MUL_OVERFLOW" widening_mul { target x86_64-*-* } } } */
/* { dg-final { scan-tree-dump-not {RANGE[^\n]*(\[1, |~\[0, 0)} widening_mul { target x86_64-*-* } } } */
