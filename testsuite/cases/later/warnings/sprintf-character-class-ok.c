/* flags: -Wformat-overflow=2 */
/* Safe: a digit's value has one digit. */
#include <stdio.h>

void emit(const char *text);

void show(const char *s)
{
  char text[2];
  for (; *s; s++)
    if (*s >= '0' && *s <= '9') {
      sprintf(text, "%d", *s - '0');
      emit(text);
    }
}
