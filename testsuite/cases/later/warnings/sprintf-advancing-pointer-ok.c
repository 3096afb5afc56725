/* flags: -Wformat-overflow=2 */
/* Safe: at most 255:255 and the nul. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_pair(unsigned char a, unsigned char b)
{
  char text[8];
  char *end = text;
  end += sprintf(end, "%u:", a);
  sprintf(end, "%u", b);
  emit(text);
}
