/* flags: -Wall */
/* The parsed number may be negative. */
#include <stdlib.h>

extern const char *const weekdays[7];

const char *weekday(const char *argument)
{
  int day = atoi(argument);
  return day < 7 ? weekdays[day] : "?"; /* warn: bounds */
}
