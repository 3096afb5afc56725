/* A count of zeros that the sanitizer lets go ahead for 0 may be any number. */
/* { dg-do compile } */
/* { dg-options "-O2 -fsanitize=builtin,bounds -fdump-tree-optimized" } */
int table[32];

int unguarded(unsigned x)
{
    return table[__builtin_ctz(x)];
}

int guarded(unsigned x)
{
    return x ? table[__builtin_ctz(x)] : 0;
}

/* { dg-final { scan-tree-dump-times {__ubsan_handle_out_of_bounds} 1 optimized } } */
