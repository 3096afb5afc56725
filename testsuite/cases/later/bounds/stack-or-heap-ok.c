/* flags: -Wall */
/* Safe: the small buffer serves only small sizes. */
#include <stdlib.h>
#include <string.h>

void digest(const char *bytes, size_t size);

void digest_copy(const char *bytes, size_t size)
{
  char small[32], *copy = small;
  if (size > 4096)
    return;
  if (size > sizeof small && !(copy = malloc(size)))
    return;
  memcpy(copy, bytes, size);
  digest(copy, size);
  if (copy != small)
    free(copy);
}
