/* flags: -Wformat-overflow=2 */
/* The helper changes the variable that was tested. */
#include <stdio.h>

void emit(const char *text);

unsigned depth, calls;

static void count_call(void)
{
  depth++;
}

void show_depth(void)
{
  char text[3];
  if (depth >= 100)
    return;
  count_call();
  sprintf(text, "%u", depth); /* warn: format-overflow */
  emit(text);
}
