/* flags: -Walloca-larger-than=64 */
/* Safe: the callee stores at most 64. */
#include <alloca.h>
#include <string.h>
void fill(void *area, size_t bytes);
static void block_size(int kind, unsigned *size)
{
  if (kind == 1)
    *size = 16;
  else if (kind == 2)
    *size = 64;
  else
    *size = 32;
}
void take(int kind)
{
  unsigned size;
  block_size(kind, &size);
  fill(alloca(size), 16);
}
