/* flags: -Wrestrict */
/* Safe: memmove allows the overlap. */
#include <string.h>

void remove_comma(char *text)
{
  char *comma = strchr(text, ',');
  if (comma)
    memmove(comma, comma + 1, strlen(comma));
}
