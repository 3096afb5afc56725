/* flags: -Wformat-truncation=2 */
/* Safe: valid_month admits 1..12. */
#include <stdio.h>

struct date { int day, month; };
void emit(const char *text);

static int valid_month(int month)
{
  if (month < 1 || month > 12)
    return -22;
  return 0;
}

int show_month(const struct date *d)
{
  char text[3];
  int error = valid_month(d->month);
  if (error < 0)
    return error;
  snprintf(text, sizeof text, "%02d", d->month);
  emit(text);
  return 0;
}
