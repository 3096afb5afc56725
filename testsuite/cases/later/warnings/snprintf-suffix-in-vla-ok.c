/* flags: -Wformat-truncation=1 */
/* Safe: sizeof counts the suffix and the nul. */
#include <stdio.h>
#include <string.h>

int lock_file(const char *path)
{
  char name[strlen(path) + sizeof ".lock"];
  snprintf(name, sizeof name, "%s.lock", path);
  return remove(name);
}
