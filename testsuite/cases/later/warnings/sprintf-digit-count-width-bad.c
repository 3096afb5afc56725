/* flags: -Wformat-overflow=2 */
/* Five digits and the nul need 6 bytes. */
#include <stdio.h>

void emit(const char *text);

void pad(unsigned short highest, unsigned char line)
{
  char text[5];
  int width = 1;
  for (unsigned rest = highest; rest >= 10; rest /= 10)
    width++;
  sprintf(text, "%*u", width, line); /* warn: format-overflow */
  emit(text);
}
