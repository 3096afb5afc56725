/* Without overflow checks, a region's test need not be hidden from GCC. */
/* { dg-options "-O2 -fsanitize=shift -fsanitize-undefined-trap-on-error -fdump-tree-ranger-values-details" } */
unsigned shifts(unsigned word, int count)
{
    return (word >> count) ^ (word << (count + 1)) ^ (word >> (count + 2)) ^ (7u << (count + 3));
}

/* { dg-final { scan-tree-dump {region guarded} ranger-values } } */
/* { dg-final { scan-tree-dump-not {__asm__} ranger-values } } */
