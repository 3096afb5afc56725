/* flags: -Walloca-larger-than=512 */
/* want = 512 takes 513 bytes. */
#include <alloca.h>
#include <string.h>
void fill(void *area, size_t bytes);
static size_t at_most(size_t value, size_t limit)
{
  return value < limit ? value : limit;
}
size_t page_part(size_t want)
{
  return at_most(want, 4096);
}
void take(size_t want)
{
  size_t size = at_most(want, 512) + 1;
  fill(alloca(size), size); /* warn: alloca-larger-than */
}
