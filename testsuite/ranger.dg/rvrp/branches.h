/* For tests that pair each branch that must go with one, just beside it, that must be taken. */
#include <stddef.h>

#define TEST __attribute__((noipa))
#define DEAD(condition) ((condition) ? dead() : (void)0)
#define LIVE(condition) ((condition) ? live(__COUNTER__) : (void)0)
/* For the end of main. */
#define MISSED_SOME (taken != (1ULL << __COUNTER__) - 1)

static unsigned long long taken;

/* It returns as far as the compiler knows, or its branches would count as checks. */
TEST void dead(void)
{
    __builtin_abort();
}

TEST void live(int branch)
{
    taken |= 1ULL << branch;
}

TEST void use(double value)
{
    (void)value;
}
