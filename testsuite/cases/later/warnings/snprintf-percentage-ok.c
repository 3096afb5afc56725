/* flags: -Wformat-truncation=2 */
/* Safe: the ratio is from 0 to 100.0, which takes 5 bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_ratio(float ratio)
{
  char text[7];
  if (!(ratio > 0.0f && ratio <= 1.0f))
    return;
  snprintf(text, sizeof text, "%.1f%%", ratio * 100.0);
  emit(text);
}
