/* flags: -Wformat-truncation=1 */
/* Safe: the caller's buffer holds four octal digits. */
#include <stdio.h>

void emit(const char *text);

static const char *mode_text(char *out, size_t size, unsigned mode)
{
  snprintf(out, size, "%04o", mode & 07777);
  return out;
}

void show_mode(unsigned mode)
{
  char text[5];
  emit(mode_text(text, sizeof text, mode));
}
