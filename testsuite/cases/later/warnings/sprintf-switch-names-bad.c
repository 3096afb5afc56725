/* flags: -Wformat-overflow=1 */
/* level = 1 needs 10 bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
static const char *level_name(int level)
{
  switch (level) {
  case 0: return "info";
  case 1: return "warning";
  default: return "error";
  }
}
void show_level(int level)
{
  char text[8];
  sprintf(text, "[%s]", level_name(level)); /* warn: format-overflow */
  emit(text);
}
