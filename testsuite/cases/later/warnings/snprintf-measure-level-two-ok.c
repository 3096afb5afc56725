/* flags: -Wformat-truncation=2 */
/* Safe: the size is what the first call returned, and one more. */
#include <stdio.h>
#include <stdlib.h>

char *label(const char *kind, int id)
{
  int length = snprintf(NULL, 0, "%s-%d", kind, id);
  if (length < 0)
    return NULL;
  char *text = malloc(length + 1);
  if (text)
    snprintf(text, length + 1, "%s-%d", kind, id);
  return text;
}
