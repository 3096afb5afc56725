/* flags: -Wformat-truncation=2 */
/* "100.0" and the nul need 6 bytes. */
#include <stdio.h>

void emit(const char *text);

void show_opacity(unsigned char alpha)
{
  char text[5];
  snprintf(text, sizeof text, "%.1f", alpha / 255.0 * 100.0); /* warn: format-truncation */
  emit(text);
}
