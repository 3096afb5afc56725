/* flags: -Wformat-truncation=2 */
/* Safe: a byte over 255 is at most 1, which prints as "100.0". */
#include <stdio.h>

void emit(const char *text);

void show_opacity(unsigned char alpha)
{
  char text[6];
  snprintf(text, sizeof text, "%.1f", alpha / 255.0 * 100.0);
  emit(text);
}
