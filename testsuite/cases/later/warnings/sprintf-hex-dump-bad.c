/* flags: -Wformat-overflow=2 */
/* the last nul lands at offset 16. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_key(const unsigned char *key)
{
  char text[16];
  for (int i = 0; i < 8; i++)
    sprintf(text + 2 * i, "%02x", key[i]); /* warn: format-overflow */
  emit(text);
}
