/* flags: -Wformat-overflow=2 */
/* Safe: the helper changes another variable. */
#include <stdio.h>

void emit(const char *text);

unsigned depth, calls;

static void count_call(void)
{
  calls++;
}

void show_depth(void)
{
  char text[3];
  if (depth >= 100)
    return;
  count_call();
  sprintf(text, "%u", depth);
  emit(text);
}
