/* flags: -Walloca-larger-than=128 */
/* end < begin gives a huge size. */
#include <alloca.h>
#include <string.h>
void fill(void *area, size_t bytes);
void take(const char *begin, const char *end)
{
  if (end - begin > 127)
    return;
  fill(alloca(end - begin + 1), 1); /* warn: alloca-larger-than */
}
