/* flags: -Wformat-truncation=1 */
/* Safe: the size is what the first call returned, and one more. */
#include <stdio.h>
#include <stdlib.h>

char *label(int id)
{
  int length = snprintf(NULL, 0, "item-%d", id);
  char *text = malloc(length + 1);
  if (text)
    snprintf(text, length + 1, "item-%d", id);
  return text;
}
