/* flags: -Wformat-truncation=2 */
/* "255.255.255" needs 12 bytes. */
#include <stdio.h>

void emit(const char *text);

void show(unsigned char a, unsigned char b, unsigned char c)
{
  char line[11];
  size_t used = 0;
  used += snprintf(line + used, sizeof line - used, "%u.", a);
  used += snprintf(line + used, sizeof line - used, "%u.", b);
  snprintf(line + used, sizeof line - used, "%u", c); /* warn: format-truncation */
  emit(line);
}
