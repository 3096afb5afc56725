/* Records of 20 bytes with a 4-byte header start at 4 modulo 10. */
#include <stdint.h>

void dead(void);
void live(void);

unsigned record_start(uint16_t record)
{
    unsigned start = 4 + record * 20u;
    if (start % 10 != 4)
        dead();
    if (start == 24)
        live();
    return start;
}
