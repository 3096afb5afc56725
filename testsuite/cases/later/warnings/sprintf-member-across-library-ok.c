/* flags: -Wformat-overflow=2 */
/* Safe: the first sprintf and puts leave the members alone. */
#include <stdio.h>

struct clock { unsigned hour, minute; };

void show(const struct clock *c)
{
  char hour[3], minute[3];
  if (c->hour > 23 || c->minute > 59)
    return;
  sprintf(hour, "%02u", c->hour);
  puts(hour);
  sprintf(minute, "%02u", c->minute);
  puts(minute);
}
