/* -fopt-info has the same facts, without the `report` argument. */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fopt-info-optimized-missed" } */
/* { dg-prune-output "(optimized|missed): " } */
int a[256];

int f(unsigned char i, unsigned short k)
{
    int first = a[i];
    return first ^ a[k];
}

/* { dg-final { scan-messages {:8:\d+: optimized: bounds check removed} } } */
/* { dg-final { scan-messages {:9:\d+: missed: bounds check left: 'k' is not known to be less than 256 \(it is in \[0, 65535\]\)} } } */
