/* The callee's result is at most its second argument. */
#include <stddef.h>

void dead(void);
void live(void);

static __attribute__((noinline)) size_t fitting(size_t wanted, size_t room)
{
    if (wanted > room)
        return room;
    return wanted;
}

size_t copy_length(size_t wanted, size_t room)
{
    size_t length = fitting(wanted, room);
    if (length > room)
        dead();
    if (length == room)
        live();
    return length;
}
