/* The parent of a node inside the heap is inside it too. */
#include <stddef.h>

void dead(void);
void live(void);

size_t parent_of(size_t node, size_t size)
{
    if (node == 0 || node >= size)
        return 0;
    size_t parent = (node - 1) / 2;
    if (parent + 1 >= size)
        dead();
    if (parent + 2 == size)
        live();
    return parent;
}
