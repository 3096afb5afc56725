/* An index that stops when it equals the count never passes it. */
#include <stddef.h>

void dead(void);
void live(void);

size_t first_zero(const int *values, size_t count)
{
    size_t i = 0;
    while (i != count && values[i] != 0)
        i++;
    if (i > count)
        dead();
    if (i == count)
        live();
    return i;
}
