/* flags: -Wrestrict */
/* At least two elements move by one place. */
#include <string.h>

struct list { int count; long items[32]; };

void erase(struct list *l, int at)
{
  if (at < 0 || l->count > 32 || at + 2 >= l->count)
    return;
  memcpy(&l->items[at], &l->items[at + 1], (l->count - at - 1) * sizeof(long)); /* warn: restrict */
  l->count--;
}
