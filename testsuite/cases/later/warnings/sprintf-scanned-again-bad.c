/* flags: -Wformat-overflow=2 */
/* The second scan replaces the tested value. */
#include <stdio.h>

void emit(const char *text);

void show(const char *first, const char *second)
{
  char text[3];
  unsigned a, b;
  if (sscanf(first, "%u", &a) != 1 || a > 99)
    return;
  sscanf(second, "%u", &a);
  sprintf(text, "%u", a); /* warn: format-overflow */
  emit(text);
}
