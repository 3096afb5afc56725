/* A byte divided by 255 is at most 1. */
#include <stdint.h>

void dead(void);
void live(void);

float to_unit(uint8_t level)
{
    float unit = level / 255.0f;
    if (unit > 1.0f || unit < 0.0f)
        dead();
    if (unit == 1.0f)
        live();
    return unit;
}
