/* flags: -Walloca-larger-than=4096 */
/* The test admits twice the limit. */
#include <alloca.h>
#include <stddef.h>

void use(void *area);

void table(size_t count, size_t size)
{
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > 8192)
    return;
  use(alloca(bytes)); /* warn: alloca-larger-than */
}
