/* flags: -Wformat-truncation=2 */
/* Safe: "255.255.255" takes 12 bytes. */
#include <stdio.h>

void emit(const char *text);

void show(unsigned char a, unsigned char b, unsigned char c)
{
  char line[12];
  size_t used = 0;
  used += snprintf(line + used, sizeof line - used, "%u.", a);
  used += snprintf(line + used, sizeof line - used, "%u.", b);
  snprintf(line + used, sizeof line - used, "%u", c);
  emit(line);
}
