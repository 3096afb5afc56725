/* flags: -Wformat-truncation=2 */
/* Safe: the loop leaves at most 1023, and the longest unit has three letters. */
#include <stdio.h>

void emit(const char *text);

void show_size(unsigned long long bytes)
{
  static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
  char text[10];
  int unit = 0;
  while (bytes >= 1024) {
    bytes /= 1024;
    unit++;
  }
  snprintf(text, sizeof text, "~%llu %s", bytes, units[unit]);
  emit(text);
}
