/* flags: -Wformat-overflow=2 */
/* A letter may pass too. */
#include <stdio.h>

void emit(const char *text);

void show(const char *s)
{
  char text[2];
  for (; *s; s++)
    if (*s >= '0' && *s <= 'z') {
      sprintf(text, "%d", *s - '0'); /* warn: format-overflow */
      emit(text);
    }
}
