/* flags: -Wformat-overflow=2 */
/* The long prefix may go with two digits. */
#include <stdio.h>

void emit(const char *text);

void show(unsigned n)
{
  char text[4];
  if (n > 99)
    return;
  const char *pad = n < 11 ? "00" : "0";
  sprintf(text, "%s%u", pad, n); /* warn: format-overflow */
  emit(text);
}
