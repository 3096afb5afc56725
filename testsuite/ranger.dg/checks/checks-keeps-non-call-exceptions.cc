/* A keeper that is inlined where there is a cleanup gets an exception edge, which must go with it. */
/* { dg-do compile } */
/* { dg-options "-O2 -fchecking -fnon-call-exceptions -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */

struct cleanup {
    ~cleanup();
};
void use(int);

static inline void use_next(int value)
{
    use(value + 1);
}

void inlined_early(int value)
{
    cleanup guard;
    use_next(value);
}

static void use_many(int value)
{
    for (int i = 0; i < 100; i++) {
        use(value + i);
        use(value * i);
        use(value - i);
    }
}

void inlined_late(int value)
{
    cleanup guard;
    use_many(value);
}
