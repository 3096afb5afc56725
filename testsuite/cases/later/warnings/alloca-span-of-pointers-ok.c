/* flags: -Walloca-larger-than=128 */
/* Safe: the span is from 0 to 127. */
#include <alloca.h>
#include <string.h>
void fill(void *area, size_t bytes);
void take(const char *begin, const char *end)
{
  if (end < begin || end - begin > 127)
    return;
  fill(alloca(end - begin + 1), 1);
}
