/* The smaller of two sizes can be taken from either without wrapping. */
#include <stddef.h>

void dead(void);
void live(void);

size_t take_chunk(size_t remaining, size_t space)
{
    size_t chunk = remaining < space ? remaining : space;
    size_t after = remaining - chunk;
    if (after > remaining)
        dead();
    if (after == 0)
        live();
    return after;
}
