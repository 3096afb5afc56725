/* flags: -Wformat-overflow=2 */
/* Safe: the second scan fills another variable. */
#include <stdio.h>

void emit(const char *text);

void show(const char *first, const char *second)
{
  char text[3];
  unsigned a, b;
  if (sscanf(first, "%u", &a) != 1 || a > 99)
    return;
  sscanf(second, "%u", &b);
  sprintf(text, "%u", a);
  emit(text);
}
