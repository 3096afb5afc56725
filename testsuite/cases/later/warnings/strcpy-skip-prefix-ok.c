/* flags: -Wrestrict */
/* Safe: the tail and its nul fit before the source. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void drop_prefix(char *name)
{
  if (strlen(name) == 5)
    strcpy(name, name + 3);
}
