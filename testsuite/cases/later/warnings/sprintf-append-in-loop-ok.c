/* flags: -Wrestrict -D_FORTIFY_SOURCE=2 */
/* Safe: each word is written after the text so far. */
#include <stdio.h>
#include <string.h>

void join(char *out, const char *const *words, int count)
{
  out[0] = '\0';
  for (int i = 0; i < count; i++)
    sprintf(out + strlen(out), " %s", words[i]);
}
