/* The level rises only below 12 and falls only above 0. */
#include <stddef.h>
#include <stdint.h>

void dead(void);
void live(void);

int final_level(const uint8_t *events, size_t count)
{
    int level = 0;
    for (size_t i = 0; i < count; i++) {
        if (events[i] & 1) {
            if (level < 12)
                level++;
        } else if (level > 0) {
            level--;
        }
    }
    if (level < 0 || level > 12)
        dead();
    if (level == 12)
        live();
    return level;
}
