/* GCC vectorizes this loop with its checks, which it could not do with a region's side exit. */
/* { dg-do compile { target x86_64-*-* lp64 gcc>=16 } } */
/* { dg-options "-O3 -mavx2 -fsanitize=shift -fsanitize-undefined-trap-on-error -fdump-tree-vect-optimized" } */
unsigned words[1024], counts[1024];

unsigned mix(void)
{
    unsigned total = 0;
    for (int i = 0; i < 1024; i++) {
        unsigned word = words[i], n = counts[i];
        total += (word >> n) ^ (word << (n + 1)) ^ (word >> (n + 2)) ^ (word >> (n + 3));
    }
    return total;
}

/* { dg-final { scan-tree-dump {loop vectorized} vect } } */
