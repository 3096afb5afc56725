/* flags: -Walloca-larger-than=4096 */
/* Safe: count is at most 4096 over size. */
#include <alloca.h>
#include <stddef.h>

void use(void *area);

void table(size_t count, size_t size)
{
  if (size == 0 || count == 0 || count > 4096 / size)
    return;
  use(alloca(count * size));
}
