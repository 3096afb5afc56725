/* flags: -Wformat-truncation=2 */
/* ratio = 1 prints 100.0%, which needs 7 bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_ratio(float ratio)
{
  char text[6];
  if (!(ratio > 0.0f && ratio <= 1.0f))
    return;
  snprintf(text, sizeof text, "%.1f%%", ratio * 100.0); /* warn: format-truncation */
  emit(text);
}
