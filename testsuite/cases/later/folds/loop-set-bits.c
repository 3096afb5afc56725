/* Clearing the lowest set bit of 32 can be done 32 times. */
#include <stdint.h>

void dead(void);
void live(void);

int set_bits(uint32_t word)
{
    int count = 0;
    while (word) {
        word &= word - 1;
        count++;
    }
    if (count > 32)
        dead();
    if (count == 32)
        live();
    return count;
}
