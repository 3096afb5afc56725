/* Defines two pairs of functions that end up with equal bodies.  In one of each pair, X is known to
   be at most 9.  GCC keeps the first or the last of a pair, so the pairs are in opposite orders. */
static const unsigned char limit[4] = {3, 5, 7, 9};
static volatile unsigned zero, hundred = 100;

#define FUNCTION(name, hint, ...)                                                                  \
    static __attribute__((noinline)) unsigned name(unsigned x, unsigned y)                         \
    {                                                                                              \
        hint;                                                                                      \
        __VA_ARGS__                                                                                \
    }

/* C++ lets GCC delete this loop, after we have learnt from it. */
#define BOUND_X                                                                                    \
    for (unsigned n = 0; x > limit[y & 3];)                                                        \
    n++

#define TWINS(body)                                                                                \
    FUNCTION(bounded_first, BOUND_X, body(3))                                                      \
    FUNCTION(free_last, , body(3))                                                                 \
    FUNCTION(free_first, , body(5))                                                                \
    FUNCTION(bounded_last, BOUND_X, body(5))
