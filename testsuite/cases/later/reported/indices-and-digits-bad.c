/* flags: -Wall */
/* An array, a division or a count of digits allows too many digits. */
#include <stdio.h>

void put(const char *text);
extern int levels[11];

void show_levels(int count)
{
  char name[3];
  for (int k = 0; k < count; k++) {
    levels[k] = 0;
    sprintf(name, "L%d", k); /* warn: format-overflow */
    put(name);
  }
}

void guarded_access(int count)
{
  char name[4];
  for (int k = 0; k < count && k < 500; k++) {
    sprintf(name, "L%d", k); /* warn: format-overflow */
    put(name);
    if (k >= 11)
      continue;
    levels[k] = 0;
  }
}

void percentage(int per_mille)
{
  char text[10];
  if (per_mille >= 0)
    sprintf(text, "+%d%%", (per_mille + 5) / 10); /* warn: format-overflow */
  put(text);
}

static int count_digits(unsigned value)
{
  int digits = 1;
  for (; value >= 10; value /= 10)
    digits++;
  return digits;
}

void no_room_for_nul(unsigned short value)
{
  char text[4];
  if (count_digits(value) > (int)sizeof text)
    return;
  sprintf(text, "%u", value); /* warn: format-overflow */
  put(text);
}
