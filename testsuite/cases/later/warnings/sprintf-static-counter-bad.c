/* flags: -Wformat-overflow=2 */
/* the counter reaches 100. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
static int serial;
void advance(void)
{
  if (serial >= 100)
    serial = 0;
  else
    serial++;
}
void show_serial(void)
{
  char text[3];
  sprintf(text, "%d", serial); /* warn: format-overflow */
  emit(text);
}
