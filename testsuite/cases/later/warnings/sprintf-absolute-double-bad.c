/* flags: -Wformat-overflow=2 */
/* -99.99 prints as "-100.0". */
#include <math.h>
#include <stdio.h>

void emit(const char *text);

void show(float celsius)
{
  char text[6];
  if (!(fabsf(celsius) < 100))
    return;
  sprintf(text, "%.1f", celsius); /* warn: format-overflow */
  emit(text);
}
