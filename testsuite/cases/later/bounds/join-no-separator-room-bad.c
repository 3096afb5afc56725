/* flags: -Wall */
/* The block has no room for the slash. */
#include <stdlib.h>
#include <string.h>

char *join(const char *folder, const char *file)
{
  size_t a = strlen(folder), b = strlen(file);
  char *path = malloc(a + b + 1);
  if (!path)
    return NULL;
  memcpy(path, folder, a);
  path[a] = '/';
  memcpy(path + a + 1, file, b + 1); /* warn: bounds */
  return path;
}
