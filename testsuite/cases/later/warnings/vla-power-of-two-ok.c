/* flags: -Wvla-larger-than=1024 */
/* Safe: doubling stops at 1024. */
#include <stddef.h>

void use(void *area, size_t bytes);

void hash(unsigned wanted)
{
  if (wanted > 1024)
    return;
  unsigned size = 16;
  while (size < wanted)
    size *= 2;
  char table[size];
  use(table, sizeof table);
}
