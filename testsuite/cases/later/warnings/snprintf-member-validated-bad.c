/* flags: -Wformat-truncation=2 */
/* valid_month admits 0..120. */
#include <stdio.h>

struct date { int day, month; };
void emit(const char *text);

static int valid_month(int month)
{
  if (month < 1 || month > 120)
    return -22;
  return 0;
}

int show_month(const struct date *d)
{
  char text[3];
  int error = valid_month(d->month);
  if (error < 0)
    return error;
  snprintf(text, sizeof text, "%02d", d->month); /* warn: format-truncation */
  emit(text);
  return 0;
}
