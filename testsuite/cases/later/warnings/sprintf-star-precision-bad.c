/* flags: -Wformat-overflow=2 */
/* Up to 21 characters of the token are shown. */
#include <stdio.h>

void emit(const char *text);

void complain(const char *start, const char *end)
{
  char text[28];
  if (end <= start)
    return;
  int shown = end - start > 21 ? 21 : (int)(end - start);
  sprintf(text, "near '%.*s'", shown, start); /* warn: format-overflow */
  emit(text);
}
