/* flags: -D_FORTIFY_SOURCE=2 -Wno-cpp -Wrestrict */
/* half + 1 bytes always reach the source. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void fold(char *data, size_t size)
{
  size_t half = size / 2;
  if (size < 2 || size > 4096)
    return;
  memcpy(data, data + half, half + 1); /* warn: restrict */
}
