/* flags: -Wformat-truncation=2 */
/* "warning" and 99 need 11 bytes. */
#include <stdio.h>

void emit(const char *text);

static void tag(const char *kind, int code)
{
  char text[10];
  snprintf(text, sizeof text, "%s:%d", kind, code); /* warn: format-truncation */
  emit(text);
}

static void twice(const char *kind, int code)
{
  tag(kind, code);
  tag(kind, code + 1);
}

void report(unsigned code)
{
  twice("warning", code % 99);
  tag("note", 5);
}
