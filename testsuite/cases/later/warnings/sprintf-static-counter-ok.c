/* flags: -Wformat-overflow=2 */
/* Safe: the counter starts again after 99. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
static int serial;
void advance(void)
{
  if (serial >= 99)
    serial = 0;
  else
    serial++;
}
void show_serial(void)
{
  char text[3];
  sprintf(text, "%d", serial);
  emit(text);
}
