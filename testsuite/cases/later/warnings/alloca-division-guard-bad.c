/* flags: -Walloca-larger-than=4096 */
/* count is compared without the size. */
#include <alloca.h>
#include <stddef.h>

void use(void *area);

void table(size_t count, size_t size)
{
  if (size == 0 || count == 0 || count > 4096)
    return;
  use(alloca(count * size)); /* warn: alloca-larger-than */
}
