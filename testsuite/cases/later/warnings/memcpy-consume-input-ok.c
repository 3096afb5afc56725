/* flags: -Wrestrict -D_FORTIFY_SOURCE=2 */
/* Safe: the rest is no longer than what was used. */
#include <string.h>

struct input { size_t filled; char data[4096]; };

void consume(struct input *in, size_t used)
{
  if (used == 0 || used > in->filled || in->filled > sizeof in->data)
    return;
  size_t rest = in->filled - used;
  if (rest <= used)
    memcpy(in->data, in->data + used, rest);
  else
    memmove(in->data, in->data + used, rest);
  in->filled = rest;
}
