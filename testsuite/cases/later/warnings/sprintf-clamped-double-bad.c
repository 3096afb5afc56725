/* flags: -Wformat-overflow=2 */
/* The ratio has no lower limit. */
#include <stdio.h>

void emit(const char *text);

void show(double ratio)
{
  char text[6];
  if (ratio > 1)
    ratio = 1;
  sprintf(text, "%.2f", ratio); /* warn: format-overflow */
  emit(text);
}
