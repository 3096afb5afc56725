/* flags: -fsanitize=address,undefined -Wformat-truncation=2 */
/* Safe: the test leaves room for the suffix. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
void show_file(const char *name)
{
  char path[32];
  if (strlen(name) > 27)
    return;
  snprintf(path, sizeof path, "%s.tmp", name);
  emit(path);
}
