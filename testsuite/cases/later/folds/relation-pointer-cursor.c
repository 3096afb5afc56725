/* Four bytes were there, so the cursor stays at or before the end. */
#include <stdint.h>

void dead(void);
void live(void);

long skip_tag(const uint8_t *cursor, const uint8_t *end)
{
    if (end - cursor < 4)
        return -1;
    cursor += 4;
    if (cursor > end)
        dead();
    if (cursor == end)
        live();
    return end - cursor;
}
