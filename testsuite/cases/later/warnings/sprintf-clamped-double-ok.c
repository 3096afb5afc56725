/* flags: -Wformat-overflow=2 */
/* Safe: the ratio is clamped, and a NaN prints three or four letters. */
#include <stdio.h>

void emit(const char *text);

void show(double ratio)
{
  char text[6];
  if (ratio < 0)
    ratio = 0;
  if (ratio > 1)
    ratio = 1;
  sprintf(text, "%.2f", ratio);
  emit(text);
}
