/* flags: -Wrestrict -D_FORTIFY_SOURCE=2 */
/* The text so far is read while it is overwritten. */
#include <stdio.h>
#include <string.h>

void join(char *out, const char *const *words, int count)
{
  out[0] = '\0';
  for (int i = 0; i < count; i++)
    sprintf(out, "%s %s", out, words[i]); /* warn: restrict */
}
