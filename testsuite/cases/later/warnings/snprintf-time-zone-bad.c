/* flags: -Wformat-truncation=1 -fsanitize=undefined */
/* A negative offset prints its own signs too. */
#include <stdio.h>

void emit(const char *text);

void show_zone(int minutes)
{
  char zone[6];
  char sign = '+';
  if (minutes <= -24 * 60 || minutes >= 24 * 60)
    return;
  if (minutes < 0) {
    sign = '-';
  }
  snprintf(zone, sizeof zone, "%c%02d%02d", sign, minutes / 60, minutes % 60); /* warn: format-truncation */
  emit(zone);
}
