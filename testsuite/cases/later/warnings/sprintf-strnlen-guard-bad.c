/* flags: -Wformat-overflow=2 */
/* Nine letters pass the test. */
#include <stdio.h>
#include <string.h>

struct user { char name[64]; };
void emit(const char *text);

void greet(const struct user *u)
{
  char text[12];
  if (strnlen(u->name, sizeof u->name) > 9)
    return;
  sprintf(text, "hi %s", u->name); /* warn: format-overflow */
  emit(text);
}
