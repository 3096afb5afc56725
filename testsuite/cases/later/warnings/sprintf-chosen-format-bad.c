/* flags: -Wformat-overflow=2 */
/* The decimal format needs 7 bytes for 255. */
#include <stdio.h>

void emit(const char *text);

void escape(unsigned char letter, int as_hex)
{
  char text[6];
  sprintf(text, as_hex ? "%%%02X" : "&#%u;", letter); /* warn: format-overflow */
  emit(text);
}
