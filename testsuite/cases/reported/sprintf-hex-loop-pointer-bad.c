/* flags: -Wformat-overflow */
/* The last iteration writes its nul to text[40]. */
#include <stdio.h>

void put(const char *text, int length);

void put_digest(const unsigned char *digest)
{
  char text[40], *at = text;
  for (int k = 0; k < 20; k++)
    at += sprintf(at, "%02x", digest[k]); /* warn: format-overflow */
  put(text, 40);
}
