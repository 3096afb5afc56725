/* flags: -Wformat-truncation=1 */
/* with all bits set the output needs 6 bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_mode(unsigned bits)
{
  char mode[64] = "";
  char text[5];
  if (bits & 4)
    strcat(mode, "r");
  if (bits & 2)
    strcat(mode, "w");
  if (bits & 1)
    strcat(mode, "x");
  snprintf(text, sizeof text, "(%s)", mode); /* warn: format-truncation */
  emit(text);
}
