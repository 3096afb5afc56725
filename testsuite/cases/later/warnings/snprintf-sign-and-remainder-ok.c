/* flags: -Wformat-truncation=2 */
/* Safe: at most 999 cents: "9.99". */
#include <stdio.h>
#include <stdlib.h>

void emit(const char *text);

void show(int cents)
{
  char text[6];
  if (abs(cents) > 999)
    return;
  snprintf(text, sizeof text, "%s%d.%02d", cents < 0 ? "-" : "", abs(cents) / 100, abs(cents % 100));
  emit(text);
}
