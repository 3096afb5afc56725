/* flags: -Wformat-overflow=2 */
/* Ten gets the longer format too. */
#include <stdio.h>

void emit(const char *text);

void show(unsigned n)
{
  char text[3];
  if (n > 99)
    return;
  sprintf(text, n <= 10 ? "0%u" : "%u", n); /* warn: format-overflow */
  emit(text);
}
