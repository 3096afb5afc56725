/* flags: -Wvla-larger-than=1024 */
/* Safe: both sides are at most 32. */
#include <alloca.h>
#include <string.h>
void fill(void *area, size_t bytes);
void tile(unsigned width, unsigned height)
{
  if (width > 32 || height > width || height > 32 || !height)
    return;
  unsigned char pixels[height][width];
  fill(pixels, sizeof pixels);
}
