/* flags: -Wvla-larger-than=1024 */
/* The larger of the two is taken. */
#include <stddef.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

size_t pump(char *area, size_t bytes);

void drain(size_t total)
{
  for (size_t done = 0; done < total;) {
    char chunk[MAX(total - done, 1024)]; /* warn: vla-larger-than */
    done += pump(chunk, sizeof chunk);
  }
}
