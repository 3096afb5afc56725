/* flags: -Wformat-truncation=2 */
/* 1023 KiB prints "~1023 KiB", which needs 10 bytes. */
#include <stdio.h>

void emit(const char *text);

void show_size(unsigned long long bytes)
{
  static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
  char text[9];
  int unit = 0;
  while (bytes >= 1024) {
    bytes /= 1024;
    unit++;
  }
  snprintf(text, sizeof text, "~%llu %s", bytes, units[unit]); /* warn: format-truncation */
  emit(text);
}
