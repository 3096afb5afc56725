/* flags: -Wformat-overflow=2 */
/* split leaves the minutes unreduced. */
#include <stdio.h>

struct lap { unsigned minutes, seconds; };
void emit(const char *text);

static struct lap split(unsigned total)
{
  struct lap lap = { total / 60, total % 60 };
  return lap;
}

void show(unsigned total)
{
  char text[6];
  struct lap lap = split(total);
  sprintf(text, "%02u:%02u", lap.minutes, lap.seconds); /* warn: format-overflow */
  emit(text);
}
