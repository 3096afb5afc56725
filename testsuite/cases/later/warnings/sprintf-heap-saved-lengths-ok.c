/* flags: -Wformat-overflow=1 -D_FORTIFY_SOURCE=3 */
/* Safe: the size counts both strings, the equals sign and the nul. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int set_variable(const char *name, const char *value)
{
  size_t name_length = strlen(name), value_length = strlen(value);
  char *entry = malloc(name_length + value_length + 2);
  if (!entry)
    return -1;
  sprintf(entry, "%s=%s", name, value);
  return putenv(entry);
}
