/* The recursion returns a digit, or what it got from itself. */
#include <stdint.h>

void dead(void);
void live(void);

static __attribute__((noinline)) unsigned leading_digit(uint64_t value, unsigned *steps)
{
    if (value < 10)
        return value;
    unsigned digit = leading_digit(value / 10, steps);
    ++*steps;
    return digit;
}

unsigned leading(uint64_t value)
{
    unsigned steps = 0, digit = leading_digit(value, &steps);
    if (digit > 9)
        dead();
    if (digit == 9)
        live();
    return digit + steps;
}
