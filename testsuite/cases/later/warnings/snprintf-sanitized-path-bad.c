/* flags: -fsanitize=address,undefined -Wformat-truncation=2 */
/* a name of 28 characters needs 33 bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_file(const char *name)
{
  char path[32];
  if (strlen(name) > 28)
    return;
  snprintf(path, sizeof path, "%s.tmp", name); /* warn: format-truncation */
  emit(path);
}
