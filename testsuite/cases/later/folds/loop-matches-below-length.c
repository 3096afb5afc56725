/* No more bytes match than were looked at. */
#include <stddef.h>
#include <stdint.h>

void dead(void);
void live(void);

size_t count_byte(const uint8_t *text, size_t length, uint8_t wanted)
{
    size_t found = 0;
    for (size_t i = 0; i < length; i++)
        if (text[i] == wanted)
            found++;
    if (found > length)
        dead();
    if (found == length && length > 0)
        live();
    return found;
}
