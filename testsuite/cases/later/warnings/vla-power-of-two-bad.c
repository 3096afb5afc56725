/* flags: -Wvla-larger-than=1024 */
/* Doubling may reach 2048. */
#include <stddef.h>

void use(void *area, size_t bytes);

void hash(unsigned wanted)
{
  if (wanted > 1025)
    return;
  unsigned size = 16;
  while (size < wanted)
    size *= 2;
  char table[size]; /* warn: vla-larger-than */
  use(table, sizeof table);
}
