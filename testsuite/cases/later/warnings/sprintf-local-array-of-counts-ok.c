/* flags: -Wformat-overflow=2 */
/* Safe: each field is reduced before it is stored. */
#include <stdio.h>

void emit(const char *text);

void show(unsigned seconds)
{
  struct { unsigned h, m, s; } t = { seconds / 3600 % 24, seconds / 60 % 60, seconds % 60 };
  char text[9];
  sprintf(text, "%02u:%02u:%02u", t.h, t.m, t.s);
  emit(text);
}
