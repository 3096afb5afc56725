/* flags: -Wformat-overflow=2 */
/* Safe: strnlen found the nul within 8 bytes. */
#include <stdio.h>
#include <string.h>

struct user { char name[64]; };
void emit(const char *text);

void greet(const struct user *u)
{
  char text[12];
  if (strnlen(u->name, sizeof u->name) > 8)
    return;
  sprintf(text, "hi %s", u->name);
  emit(text);
}
