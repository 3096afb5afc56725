/* flags: -Wvla-larger-than=1024 */
/* 33 by 32 takes 1056 bytes. */
#include <alloca.h>
#include <string.h>
void fill(void *area, size_t bytes);
void tile(unsigned width, unsigned height)
{
  if (width > 33 || height > width || height > 32 || !height)
    return;
  unsigned char pixels[height][width]; /* warn: vla-larger-than */
  fill(pixels, sizeof pixels);
}
