/* A 64-bit value has at most sixteen hexadecimal digits. */
#include <stdint.h>

void dead(void);
void live(void);

int hex_width(uint64_t value)
{
    int digits = 0;
    for (; value; value >>= 4)
        digits++;
    if (digits > 16)
        dead();
    if (digits == 16)
        live();
    return digits;
}
