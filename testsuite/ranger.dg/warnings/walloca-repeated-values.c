/* A test of a value counts when the value is computed again. */
/* { dg-options "-O0 -Walloca-larger-than=100 -Wvla-larger-than=100" } */
void use(void *);
struct limits {
    unsigned long *sizes;
} *limits;

void sum(unsigned long a, unsigned long b)
{
    if (a + b < 100)
        use(__builtin_alloca(a + b));
}

void element(int i)
{
    if (limits->sizes[i] > 100)
        return;
    char array[limits->sizes[i]];
    use(array);
}

void other_element(int i)
{
    if (limits->sizes[i] > 100)
        return;
    char array[limits->sizes[i + 1]]; /* { dg-warning "unbounded use of variable-length array" } */
    use(array);
}

void length(const char *text)
{
    if (__builtin_strlen(text) < 100)
        use(__builtin_alloca(__builtin_strlen(text) + 1));
}
