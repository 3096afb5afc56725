/* Eight rows of eight nibbles add up to at most 960. */
#include <stdint.h>

void dead(void);
void live(void);

int nibble_sum(const uint8_t *block)
{
    int sum = 0;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            sum += block[y * 16 + x] & 15;
    if (sum > 960)
        dead();
    if (sum == 960)
        live();
    return sum;
}
