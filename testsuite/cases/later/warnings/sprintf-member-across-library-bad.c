/* flags: -Wformat-overflow=2 */
/* The minute is not tested. */
#include <stdio.h>

struct clock { unsigned hour, minute; };

void show(const struct clock *c)
{
  char hour[3], minute[3];
  if (c->hour > 23)
    return;
  sprintf(hour, "%02u", c->hour);
  puts(hour);
  sprintf(minute, "%02u", c->minute); /* warn: format-overflow */
  puts(minute);
}
