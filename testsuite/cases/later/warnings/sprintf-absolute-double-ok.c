/* flags: -Wformat-overflow=2 */
/* Safe: the magnitude is below 99, so "-99.0" is the longest. */
#include <math.h>
#include <stdio.h>

void emit(const char *text);

void show(float celsius)
{
  char text[6];
  if (!(fabsf(celsius) < 99))
    return;
  sprintf(text, "%.1f", celsius);
  emit(text);
}
