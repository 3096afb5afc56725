/* flags: -Wrestrict */
/* The tail moves by one place. */
#include <string.h>

void remove_comma(char *text)
{
  char *comma = strchr(text, ',');
  if (comma)
    strcpy(comma, comma + 1); /* warn: restrict */
}
