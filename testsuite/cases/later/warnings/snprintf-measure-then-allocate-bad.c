/* flags: -Wformat-truncation=1 */
/* There is no room for the nul. */
#include <stdio.h>
#include <stdlib.h>

char *label(int id)
{
  int length = snprintf(NULL, 0, "item-%d", id);
  char *text = malloc(length);
  if (text)
    snprintf(text, length, "item-%d", id); /* warn: format-truncation */
  return text;
}
