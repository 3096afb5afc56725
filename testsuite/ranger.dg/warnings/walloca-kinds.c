/* Each verdict on alloca has its own words, without optimisation too. */
/* { dg-options "-O0 -Walloca-larger-than=100" } */
void use(void *);

void sizes(unsigned long n, int rounds)
{
    use(__builtin_alloca(100));
    use(__builtin_alloca(101)); /* { dg-warning "argument to 'alloca' is too large" } */
    use(__builtin_alloca(n));   /* { dg-warning "unbounded use of 'alloca'" } */
    if (n <= 100)
        use(__builtin_alloca(n));
    if (n <= 101)
        use(__builtin_alloca(n)); /* { dg-warning "argument to 'alloca' may be too large" } */
    if (n == 0)
        use(__builtin_alloca(n)); /* { dg-warning "argument to 'alloca' is zero" } */
    while (rounds--)
        use(__builtin_alloca(8)); /* { dg-warning "use of 'alloca' within a loop" } */
}
