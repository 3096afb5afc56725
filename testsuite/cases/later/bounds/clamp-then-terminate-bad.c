/* flags: -Wall */
/* The length is clamped to the size, which leaves no room for the nul. */
#include <string.h>

void show(const char *text);

void show_prefix(const char *text, size_t length)
{
  char shown[40];
  if (length > sizeof shown)
    length = sizeof shown;
  memcpy(shown, text, length);
  shown[length] = 0; /* warn: bounds */
  show(shown);
}
