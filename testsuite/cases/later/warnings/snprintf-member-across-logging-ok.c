/* flags: -Wall */
/* Safe: the log call is not handed the record, which is constant here. */
#include <stdio.h>

struct seat { unsigned char row; };
void emit(const char *text);

void show(const struct seat *s, const char *hall)
{
  char text[4];
  if (s->row > 99)
    return;
  emit("seat");
  snprintf(text, sizeof text, "%s:%u", hall, s->row);
  emit(text);
}
