/* flags: -Walloca-larger-than=64 */
/* kind = 2 stores 96. */
#include <alloca.h>
#include <string.h>
void fill(void *area, size_t bytes);
static void block_size(int kind, unsigned *size)
{
  if (kind == 1)
    *size = 16;
  else if (kind == 2)
    *size = 96;
  else
    *size = 32;
}
void take(int kind)
{
  unsigned size;
  block_size(kind, &size);
  fill(alloca(size), 16); /* warn: alloca-larger-than */
}
