/* flags: -Wformat-overflow=1 */
/* Safe: there is room for both, the slash and the nul. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
char *join(const char *folder, const char *file)
{
  size_t size = strlen(folder) + strlen(file) + 2;
  char *path = malloc(size);
  if (!path)
    abort();
  sprintf(path, "%s/%s", folder, file);
  return path;
}
