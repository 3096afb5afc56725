/* flags: -Wformat-overflow=2 */
/* 255:255 needs 8 bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_pair(unsigned char a, unsigned char b)
{
  char text[7];
  char *end = text;
  end += sprintf(end, "%u:", a);
  sprintf(end, "%u", b); /* warn: format-overflow */
  emit(text);
}
