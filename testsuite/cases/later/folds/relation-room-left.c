/* A size that fits in what is left ends inside the buffer. */
#include <stddef.h>

void dead(void);
void live(void);

size_t reserve(size_t capacity, size_t used, size_t wanted)
{
    if (used > capacity)
        return 0;
    size_t left = capacity - used;
    if (left < wanted)
        return 0;
    used += wanted;
    if (used > capacity)
        dead();
    if (used == capacity)
        live();
    return used;
}
