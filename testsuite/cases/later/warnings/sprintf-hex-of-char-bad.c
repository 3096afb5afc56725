/* flags: -Wall */
/* A negative byte prints eight hex digits. */
#include <stdio.h>

void emit(const char *text);

void quote(const signed char *text)
{
  char code[4];
  sprintf(code, "%%%02X", *text); /* warn: format-overflow */
  emit(code);
}
