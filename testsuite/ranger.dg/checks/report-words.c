/* The report counts by function, and lists what is left, hottest first. */
/* { dg-options "-O2 -fsanitize=bounds,shift -fsanitize-undefined-trap-on-error -fplugin-arg-ranger-report" } */
/* { dg-prune-output ": ranger: " } */
int a[256];
void use(unsigned);

void f(int count, unsigned k)
{
    use(k >> count);
    use(a[k >> 24]);
    for (int i = 0; i <= 256 && k != i; i++)
        use(a[i]);
}

/* { dg-final { scan-messages {:7:6: ranger: in 'f': branches folded 0, paths threaded 0, loops versioned 0, checks seen 3, proved safe 1 \(GCC alone may prove as many\), left 2, in [0-9.]+ ms} } } */
/* { dg-final { scan-messages {:12:\d+: ranger: bounds check left[^\n]*: 'i' is not known to be less than 256.*:9:\d+: ranger: shift check left[^\n]*: 'count' is not known to be at least 0 and less than 32} } } */
