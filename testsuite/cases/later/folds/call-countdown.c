/* The level starts at no more than 9 and falls only while it is positive. */
#include <stdint.h>

void dead(void);
void live(void);

static __attribute__((noinline)) unsigned branch_out(const uint8_t *seeds, int level)
{
    if (level < 0 || level > 9)
        dead();
    if (level == 9)
        live();
    if (level == 0 || seeds[0] & 1)
        return seeds[0];
    return branch_out(seeds + 1, level - 1) * 3 ^ seeds[level];
}

unsigned expand(const uint8_t *seeds, unsigned level)
{
    return branch_out(seeds, level % 10);
}
