/* flags: -Wformat-overflow=2 */
/* Safe: a long prefix goes with a short number. */
#include <stdio.h>

void emit(const char *text);

void show(unsigned n)
{
  char text[4];
  if (n > 99)
    return;
  const char *pad = n < 10 ? "00" : "0";
  sprintf(text, "%s%u", pad, n);
  emit(text);
}
