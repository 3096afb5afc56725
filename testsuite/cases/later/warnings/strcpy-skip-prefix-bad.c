/* flags: -Wrestrict */
/* lib followed by four letters overlaps. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void drop_prefix(char *name)
{
  if (strlen(name) >= 7)
    strcpy(name, name + 3); /* warn: restrict */
}
