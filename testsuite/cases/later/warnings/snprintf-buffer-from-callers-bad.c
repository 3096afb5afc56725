/* flags: -Wformat-truncation=1 */
/* The caller's buffer has no room for the nul. */
#include <stdio.h>

void emit(const char *text);

static const char *mode_text(char *out, size_t size, unsigned mode)
{
  snprintf(out, size, "%04o", mode & 07777); /* warn: format-truncation */
  return out;
}

void show_mode(unsigned mode)
{
  char text[4];
  emit(mode_text(text, sizeof text, mode));
}
