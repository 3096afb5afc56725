/* flags: -Wformat-truncation=2 */
/* An entry is written while 4 bytes are left. */
#include <stdio.h>

void emit(const char *text);

void list(const unsigned char *values, int count)
{
  char line[80] = "";
  char *at = line, *end = line + sizeof line;
  for (int i = 0; i < count && end - at >= 4; i++)
    at += snprintf(at, end - at, "%u,", values[i]); /* warn: format-truncation */
  emit(line);
}
