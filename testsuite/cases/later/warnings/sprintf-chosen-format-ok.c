/* flags: -Wformat-overflow=2 */
/* Safe: either format fits. */
#include <stdio.h>

void emit(const char *text);

void escape(unsigned char letter, int as_hex)
{
  char text[7];
  sprintf(text, as_hex ? "%%%02X" : "&#%u;", letter);
  emit(text);
}
