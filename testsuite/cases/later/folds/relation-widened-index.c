/* An order between ints survives their conversion to size_t. */
#include <stddef.h>

void dead(void);
void live(void);

size_t slot_of(int index, int count)
{
    if (index < 0 || index >= count)
        return 0;
    size_t at = (size_t)index, size = (size_t)count;
    if (at + 1 > size)
        dead();
    if (at + 1 == size)
        live();
    return at * 8;
}
