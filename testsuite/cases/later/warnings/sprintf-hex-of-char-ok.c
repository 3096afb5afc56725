/* flags: -Wall */
/* Safe: an unsigned byte has two hex digits. */
#include <stdio.h>

void emit(const char *text);

void quote(const unsigned char *text)
{
  char code[4];
  sprintf(code, "%%%02X", *text);
  emit(code);
}
