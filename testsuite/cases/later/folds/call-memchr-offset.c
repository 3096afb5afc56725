/* What memchr finds lies inside the bytes that it was given. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

void dead(void);
void live(void);

size_t line_length(const uint8_t *text, size_t size)
{
    const uint8_t *newline = memchr(text, '\n', size);
    if (!newline)
        return size;
    size_t length = newline - text;
    if (length >= size)
        dead();
    if (length + 1 == size)
        live();
    return length;
}
