/* flags: -Wrestrict */
/* Safe: the last element replaces another one. */
#include <string.h>

struct list { int count; long items[32]; };

void erase(struct list *l, int at)
{
  if (at < 0 || l->count > 32 || at + 2 >= l->count)
    return;
  memcpy(&l->items[at], &l->items[l->count - 1], sizeof(long));
  l->count--;
}
