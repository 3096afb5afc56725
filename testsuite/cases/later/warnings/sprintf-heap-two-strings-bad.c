/* flags: -Wformat-overflow=1 */
/* the slash is not counted. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
char *join(const char *folder, const char *file)
{
  size_t size = strlen(folder) + strlen(file) + 1;
  char *path = malloc(size);
  if (!path)
    abort();
  sprintf(path, "%s/%s", folder, file); /* warn: format-overflow */
  return path;
}
