/* flags: -Wformat-overflow=2 */
/* Safe: is_valid tests both members. */
#include <stdbool.h>
#include <stdio.h>

struct date { int day, month; };
void emit(const char *text);

static bool is_valid(const struct date *d)
{
  return d->month >= 1 && d->month <= 12 && d->day >= 1 && d->day <= 31;
}

void show(struct date *d)
{
  char text[6];
  if (is_valid(d)) {
    sprintf(text, "%02d.%02d", d->day, d->month);
    emit(text);
  }
}
