/* flags: -Wformat-overflow=2 */
/* Safe: only one-digit numbers get the longer format. */
#include <stdio.h>

void emit(const char *text);

void show(unsigned n)
{
  char text[3];
  if (n > 99)
    return;
  sprintf(text, n < 10 ? "0%u" : "%u", n);
  emit(text);
}
