/* flags: -Wformat-overflow=2 */
/* Safe: a short has at most five digits. */
#include <stdio.h>

void emit(const char *text);

void pad(unsigned short highest, unsigned char line)
{
  char text[6];
  int width = 1;
  for (unsigned rest = highest; rest >= 10; rest /= 10)
    width++;
  sprintf(text, "%*u", width, line);
  emit(text);
}
