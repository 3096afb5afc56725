/* flags: -Wformat-overflow=2 */
/* Safe: 8 bytes take 16 digits and the nul. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_key(const unsigned char *key)
{
  char text[17];
  for (int i = 0; i < 8; i++)
    sprintf(text + 2 * i, "%02x", key[i]);
  emit(text);
}
