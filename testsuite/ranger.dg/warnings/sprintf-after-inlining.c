/* The destination is known only where the helper is inlined. */
/* { dg-options "-O2 -Wall" } */
void use(char *);

static inline void label(char *out, int number)
{
    __builtin_sprintf(out, "no. %d", number); /* { dg-warning "directive writing 4 bytes" } */
}

void caller(void)
{
    char text[6];
    label(text, 1234);
    use(text);
}
