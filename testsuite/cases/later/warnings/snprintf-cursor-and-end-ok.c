/* flags: -Wformat-truncation=2 */
/* Safe: an entry is written only while 5 bytes are left. */
#include <stdio.h>

void emit(const char *text);

void list(const unsigned char *values, int count)
{
  char line[80] = "";
  char *at = line, *end = line + sizeof line;
  for (int i = 0; i < count && end - at >= 5; i++)
    at += snprintf(at, end - at, "%u,", values[i]);
  emit(line);
}
