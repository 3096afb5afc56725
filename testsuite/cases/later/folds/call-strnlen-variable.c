/* strnlen never returns more than a variable bound. */
#include <stddef.h>
#include <string.h>

void dead(void);
void live(void);

size_t name_length(const char *name, size_t limit)
{
    size_t length = strnlen(name, limit);
    if (length > limit)
        dead();
    if (length == limit)
        live();
    return length;
}
