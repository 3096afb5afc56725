/* flags: -Wvla-larger-than=1024 */
/* Safe: a chunk is the smaller of what is left and 1024. */
#include <stddef.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

size_t pump(char *area, size_t bytes);

void drain(size_t total)
{
  for (size_t done = 0; done < total;) {
    char chunk[MIN(total - done, 1024)];
    done += pump(chunk, sizeof chunk);
  }
}
