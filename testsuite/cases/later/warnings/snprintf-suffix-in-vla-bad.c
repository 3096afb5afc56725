/* flags: -Wformat-truncation=1 */
/* strlen leaves the nul out, so the last letter is always lost. */
#include <stdio.h>
#include <string.h>

int lock_file(const char *path)
{
  char name[strlen(path) + strlen(".lock")];
  snprintf(name, sizeof name, "%s.lock", path); /* warn: format-truncation */
  return remove(name);
}
