/* flags: -Wformat-truncation=2 */
/* 1000 cents print as "10.00". */
#include <stdio.h>
#include <stdlib.h>

void emit(const char *text);

void show(int cents)
{
  char text[6];
  if (abs(cents) > 1000)
    return;
  snprintf(text, sizeof text, "%s%d.%02d", cents < 0 ? "-" : "", abs(cents) / 100, abs(cents % 100)); /* warn: format-truncation */
  emit(text);
}
