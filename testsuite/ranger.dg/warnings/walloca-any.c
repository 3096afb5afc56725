/* -Walloca is about alloca, and not about arrays of variable length. */
/* { dg-options "-O2 -Walloca" } */
void use(void *);

void both(unsigned n)
{
    char array[n];
    use(array);
    use(__builtin_alloca(4)); /* { dg-warning "use of 'alloca'" } */
}
