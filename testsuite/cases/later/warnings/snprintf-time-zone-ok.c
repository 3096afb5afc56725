/* flags: -Wformat-truncation=1 -fsanitize=undefined */
/* Safe: the offset is made positive and is below a day. */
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
    minutes = -minutes;
  }
  snprintf(zone, sizeof zone, "%c%02d%02d", sign, minutes / 60, minutes % 60);
  emit(zone);
}
