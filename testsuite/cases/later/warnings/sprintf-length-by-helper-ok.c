/* flags: -Wformat-overflow=2 */
/* Safe: is_short admits at most 8 letters. */
#include <stdio.h>
#include <string.h>

struct user { char name[64]; };
void emit(const char *text);

static int is_short(const char *word)
{
  return strlen(word) <= 8;
}

void greet(const struct user *u)
{
  char text[12];
  if (!is_short(u->name))
    return;
  sprintf(text, "hi %s", u->name);
  emit(text);
}
