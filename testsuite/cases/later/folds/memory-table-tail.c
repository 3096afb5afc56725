/* The entries from index 4 on are at least 16. */
#include <stdint.h>

void dead(void);
void live(void);

static const uint16_t sizes[9] = { 1, 2, 4, 8, 16, 48, 96, 200, 500 };

unsigned class_size(int class)
{
    if (class < 4 || class > 8)
        return 0;
    unsigned size = sizes[class];
    if (size < 16)
        dead();
    if (size == 16)
        live();
    return size;
}
