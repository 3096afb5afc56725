/* flags: -Walloca-larger-than=4096 */
/* Safe: the checked product was tested. */
#include <alloca.h>
#include <stddef.h>

void use(void *area);

void table(size_t count, size_t size)
{
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > 4096)
    return;
  use(alloca(bytes));
}
