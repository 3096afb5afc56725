/* flags: -Wvla-larger-than=400 */
/* 101 elements may lie between the ends. */
#include <stddef.h>

void use(void *area, size_t bytes);

void merge(int low, int high)
{
  if (low < 0 || high < low || high - low > 100)
    return;
  int scratch[high - low + 1]; /* warn: vla-larger-than */
  use(scratch, sizeof scratch);
}
